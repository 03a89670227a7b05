package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.createEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the hook entries of an exported plugin in a shell, as the client does. */
class ExportIT {

    private TestEnvironment testEnvironment;
    private Path plugin;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        plugin = testEnvironment.getRoot().resolve("plugin");
        testEnvironment.getVariables().put("CLAUDE_PLUGIN_ROOT", plugin.toString());
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void deniesWithoutJavaThenInitializesAndAppliesUpdate() throws IOException {
        InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.GUARD_JAR);
        testEnvironment.writeFile("plugin/.claude-plugin/plugin.json", "{\"name\": \"guard\", \"license\": \"MIT\"}");
        testEnvironment.writeFile("plugin/hooks/hooks.json", """
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo theirs"}]}]}}""");
        app.runHooksCommand("export", plugin.toString());
        String firstVersion =
                readPluginJson(".claude-plugin/plugin.json").path("version").asString();
        assertThat(testEnvironment.getStateDirectory().resolve("apps"))
                .as("exporting installs nothing")
                .doesNotExist();
        assertThat(readPluginJson("hooks/hooks.json") + "" + readPluginJson("hookbeans/registration.json"))
                .doesNotContain(testEnvironment.getRoot().getFileName().toString(), System.getProperty("java.home"));

        String path = testEnvironment.getVariables().put("PATH", createPathWithoutJava());
        assertThat(getDenialReason(sendEvent("PreToolUse", createBashEvent("ls"))))
                .contains("needs Java 25", "disable the plugin guard");
        assertThat(sendEvent("SessionStart", createEvent("SessionStart")).out())
                .contains("systemMessage", "needs Java 25");

        testEnvironment.getVariables().put("PATH", path);
        testEnvironment.getVariables().put("JAVA_HOME", System.getProperty("java.home"));
        assertThat(getDenialReason(sendEvent("PreToolUse", createBashEvent("git push --force"))))
                .contains("Force pushes");
        ProcessHandle daemon = app.findDaemon();
        assertThat(sendEvent("SessionStart", createEvent("SessionStart")).out())
                .contains("./mvnw")
                .doesNotContain("systemMessage");
        assertThat(app.findDaemon()).isEqualTo(daemon);

        try (FileSystem jar = FileSystems.newFileSystem(app.jar())) {
            Files.writeString(jar.getPath("BOOT-INF/classes/application.properties"), "hookbeans.timeout=20s");
        }
        app.runHooksCommand("export", plugin.toString());
        assertThat(sendEvent("PreToolUse", createBashEvent("ls")).out()).isEqualTo("{}");
        assertThat(app.findDaemon()).isNotEqualTo(daemon);
        assertThat(readPluginJson(".claude-plugin/plugin.json").path("version").asString())
                .isNotEqualTo(firstVersion);
        assertThat(readPluginJson(".claude-plugin/plugin.json").path("license").asString())
                .isEqualTo("MIT");
        assertThat(readPluginJson("hooks/hooks.json").findValuesAsString("command"))
                .noneMatch(command -> command.contains(firstVersion))
                .contains("echo theirs");
    }

    private TestEnvironment.Result sendEvent(String event, String payload) {
        String entry = readPluginJson("hooks/hooks.json")
                .at("/hooks/" + event + "/0/hooks/0/command")
                .asString();
        return testEnvironment.run(List.of("/bin/sh", "-c", entry), payload);
    }

    private JsonNode readPluginJson(String file) {
        return JsonMapper.shared().readTree(plugin.resolve(file));
    }

    private String createPathWithoutJava() throws IOException {
        Path bin = Files.createDirectory(testEnvironment.getRoot().resolve("bin"));
        for (String program : List.of("bash", "cat")) {
            Path script = Files.writeString(bin.resolve(program), "#!/bin/sh\nexec /bin/" + program + " \"$@\"\n");
            assertThat(script.toFile().setExecutable(true)).isTrue();
        }
        return bin.toString();
    }
}
