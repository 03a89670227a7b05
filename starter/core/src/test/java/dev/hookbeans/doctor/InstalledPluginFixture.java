package dev.hookbeans.doctor;

import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Installed plugins of which only {@code plain} and {@code renamed} (enabled as {@code former}) load. */
final class InstalledPluginFixture {

    private InstalledPluginFixture() {}

    static void write(TestEnvironment testEnvironment) {
        Path marketplace = testEnvironment.getRoot().resolve("shop");
        Map<String, List<String>> dependencies = Map.of("direct", List.of("disabled"), "transitive", List.of("direct"));
        Map<String, Object> installRecords = new HashMap<>();
        Map<String, Boolean> enabledById = new HashMap<>();
        for (String name : List.of("plain", "delisted", "former", "renamed", "disabled", "direct", "transitive")) {
            writeJson(
                    testEnvironment,
                    "shop/" + name + "/.claude-plugin/plugin.json",
                    Map.of("name", name, "version", "1", "dependencies", dependencies.getOrDefault(name, List.of())));
            if (!name.equals("renamed")) {
                installRecords.put(
                        name + "@shop",
                        List.of(Map.of(
                                "scope",
                                "user",
                                "version",
                                "1",
                                "installPath",
                                marketplace.resolve(name).toString())));
                enabledById.put(name + "@shop", !name.equals("disabled"));
            }
        }
        var entries = Stream.of("plain", "renamed", "disabled", "direct", "transitive")
                .map(name -> Map.of("name", name, "source", "./" + name))
                .toList();
        writeJson(
                testEnvironment,
                "shop/.claude-plugin/marketplace.json",
                Map.of(
                        "name",
                        "shop",
                        "owner",
                        Map.of("name", "a"),
                        "renames",
                        Map.of("former", "renamed"),
                        "plugins",
                        entries));
        writeJson(
                testEnvironment,
                "home/.claude/plugins/installed_plugins.json",
                Map.of("version", 2, "plugins", installRecords));
        writeJson(
                testEnvironment,
                "home/.claude/plugins/known_marketplaces.json",
                Map.of(
                        "shop",
                        Map.of(
                                "source",
                                Map.of("source", "directory", "path", marketplace.toString()),
                                "installLocation",
                                marketplace.toString(),
                                "lastUpdated",
                                "2026-01-01T00:00:00Z")));
        writeJson(testEnvironment, "home/.claude/settings.json", Map.of("enabledPlugins", enabledById));
    }

    private static void writeJson(TestEnvironment testEnvironment, String path, Object value) {
        testEnvironment.writeFile(path, JsonMapper.shared().writeValueAsString(value));
    }
}
