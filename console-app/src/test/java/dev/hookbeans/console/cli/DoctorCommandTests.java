package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DoctorCommandTests {

    @TempDir
    Path root;

    private CliResult runCommand(Object... arguments) {
        return CliResult.runCommand(UserEnvironment.isolated(root.resolve("home")), arguments);
    }

    @Test
    void newPluginPassesDoctorAndIsNotOverwritten() {
        Path directory = root.resolve("pantry");
        assertThat(runCommand("plugin", "new", directory, "--dry-run").out()).contains("+  \"name\": \"pantry\"");
        assertThat(directory).doesNotExist();
        assertThat(runCommand("plugin", "new", directory, "--description", "Food.", "--author", "Test Author")
                        .exitCode())
                .isZero();
        assertThat(runCommand("doctor", "--strict", directory))
                .returns(0, CliResult::exitCode)
                .returns(
                        "1 plugin: 0 errors, 0 warnings, 0 notes.",
                        cli -> cli.out().strip());
        assertThat(runCommand("plugin", "new", directory, "--name", "other").err())
                .contains("Nothing was written");
        assertThat(runCommand("plugin", "new", root.resolve("claude-x")).err()).contains("reserved");
    }

    @Test
    void errorsFailUntilBaselinedOrFixed() {
        Path settings = TestEnvironment.in(root)
                .writeFile("project/.claude/settings.json", "{\n  \"verbose\": \"true\",\n  \"modle\": 1\n}\n");
        Path project = root.resolve("project");
        CliResult json = runCommand("doctor", "--format", "json", project);
        assertThat(json.exitCode()).isEqualTo(1);
        assertThat(json.parseJson().at("/targets/0/kind").asString()).isEqualTo("project");
        JsonNode finding = json.parseJson().at("/targets/0/findings/0");
        assertThat(finding.propertyNames()).contains("code", "severity", "file", "line", "message", "action");
        assertThat(finding.path("line").asInt()).isEqualTo(2);
        assertThat(runCommand("doctor", "--format", "sarif", settings)
                        .parseJson()
                        .at("/runs/0/results/0/level")
                        .asString())
                .isEqualTo("error");

        Path baseline = root.resolve("baseline.json");
        assertThat(runCommand("doctor", "--baseline", baseline, project).exitCode())
                .isEqualTo(2);
        assertThat(runCommand("doctor", "--write-baseline", baseline, project).exitCode())
                .isZero();
        assertThat(runCommand("doctor", "--strict", "--baseline", baseline, project)
                        .exitCode())
                .isZero();

        assertThat(runCommand("doctor", "--fix", "--dry-run", project).out()).contains("+  \"verbose\": true,");
        assertThat(settings).content().contains("\"true\"");
        CliResult fixed = runCommand("doctor", "--fix", "--format", "json", project);
        assertThat(fixed.exitCode()).isZero();
        assertThat(fixed.err()).contains("+  \"verbose\": true,");
        assertThat(fixed.parseJson().at("/targets/0/findings")).hasSize(1);
        assertThat(runCommand("doctor", "--strict", project).exitCode()).isEqualTo(1);
    }
}
