package dev.hookbeans.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Component;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.testsupport.ClaudeControlClient;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares built and loaded plugins with the behavior of the real Claude Code. */
class PluginClientIT {

    @TempDir
    Path root;

    @Test
    void claudeCodeValidatesAndLoadsBuiltPlugin() {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            Path directory = root.resolve("with space/pantry");
            SamplePlugin.createBuilder().build().write(directory).apply(createUserEnvironment(testEnvironment));
            TestEnvironment.Result validated =
                    runClaude(testEnvironment, "plugin", "validate", "--strict", directory.toString());
            assertThat(validated.exitCode()).as(validated.out()).isZero();

            ClaudeSession.Report session = new ClaudeSession(testEnvironment)
                    .turn("Done.")
                    .clientArguments("--plugin-dir", directory.toString())
                    .run();
            JsonNode init = session.json()
                    .path("output")
                    .valueStream()
                    .filter(line -> line.has("slash_commands"))
                    .findFirst()
                    .orElseThrow();
            assertThat(init.path("plugin_errors")).isEmpty();
            assertThat(init.toString())
                    .contains(
                            "pantry:stock",
                            "pantry:sow",
                            "pantry:menu:week",
                            "pantry:shop",
                            "pantry:cook",
                            "pantry:taster")
                    .contains("plugin:pantry:shelf", "plugin:pantry:cellar");
            String escapedDescription =
                    JsonMapper.shared().writeValueAsString(SamplePlugin.DESCRIPTION_WITH_YAML_SYNTAX);
            assertThat(session.getModelMessages())
                    .contains(
                            "pantry-is-open",
                            escapedDescription.substring(1, escapedDescription.length() - 1),
                            "Tools: Read, Grep");
        }
    }

    @Test
    void activeComponentsMatchClaudeCode() {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            testEnvironment.getVariables().put("ANTHROPIC_BASE_URL", "http://127.0.0.1:18099");
            testEnvironment.run(List.of("git", "init", "-q"));
            for (String location : List.of(
                    "home/.claude",
                    "project/.claude",
                    "shop/tea",
                    "shop/jam",
                    "shop/off",
                    "shop/needy",
                    "home/.claude/skills/loose")) {
                for (String file : List.of(
                        "skills/s/SKILL.md", "commands/c.md", "commands/deep/d.md", "commands/s.md", "extra/e.md")) {
                    testEnvironment.writeFile(
                            location + "/" + file,
                            "---\ndescription: from " + location + "/" + file + "\n---\nText.\n");
                }
                testEnvironment.writeFile(
                        location + "/agents/sub/a.md",
                        "---\nname: named\ndescription: from " + location + "\n---\nText.\n");
            }
            testEnvironment.writeFile(
                    "project/.claude/skills/c/SKILL.md", "---\ndescription: from a skill\n---\nText.\n");
            testEnvironment.writeFile("home/.claude/skills/loose/.claude-plugin/plugin.json", "{\"name\": \"loose\"}");
            testEnvironment.writeFile(
                    "shop/tea/.claude-plugin/plugin.json", "{\"name\": \"green-tea\", \"commands\": \"./extra\"}");
            testEnvironment.writeFile("shop/.claude-plugin/marketplace.json", """
                    {"name": "shop", "owner": {"name": "o"}, "plugins": [
                      {"name": "tea", "source": "./tea"}, {"name": "off", "source": "./off"}, {"name": "needy", "source": "./needy"},
                      {"name": "jam", "source": "./jam", "strict": false, "commands": ["./extra/e.md"]}]}""");
            runClaude(
                    testEnvironment,
                    "plugin",
                    "marketplace",
                    "add",
                    root.resolve("shop").toString());
            List.of("tea", "jam", "off", "needy")
                    .forEach(name -> runClaude(testEnvironment, "plugin", "install", name + "@shop"));
            testEnvironment.writeFile(
                    "shop/needy/.claude-plugin/plugin.json", "{\"name\": \"needy\", \"dependencies\": [\"absent\"]}");
            ClaudeProject project =
                    ClaudeProject.of(testEnvironment.getProject(), createUserEnvironment(testEnvironment));
            project.settings(SettingsScope.USER)
                    .edit()
                    .remove("/enabledPlugins/off@shop")
                    .plan()
                    .apply(createUserEnvironment(testEnvironment));

            JsonNode response = ClaudeControlClient.sendRequest(testEnvironment, "initialize");
            Map<String, String> expected = new TreeMap<>();
            Stream.of("commands", "agents")
                    .flatMap(kind -> response.path(kind).valueStream())
                    .filter(each -> each.path("description").asString().matches("(\\(.*\\) )?from .*"))
                    .forEach(each -> expected.putIfAbsent(
                            each.path("name").asString(),
                            each.path("description").asString().replaceAll("^\\(.*?\\) | \\(.*\\)$", "")));
            Map<String, String> actual = new TreeMap<>();
            project.components()
                    .active(Component.class)
                    .forEach(each -> actual.put(each.name(), each.description().orElseThrow()));
            assertThat(actual).hasSizeGreaterThan(15).isEqualTo(expected);
        }
    }

    private static TestEnvironment.Result runClaude(TestEnvironment testEnvironment, String... arguments) {
        return testEnvironment.run(
                Stream.concat(Stream.of(RepositoryFiles.resolveClaude().toString()), Stream.of(arguments))
                        .toList());
    }

    private static UserEnvironment createUserEnvironment(TestEnvironment testEnvironment) {
        return new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
    }
}
