package dev.hookbeans.console.cli;

import static dev.hookbeans.console.cli.CliResult.runCommand;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Outside a jar, {@code init} installs no entries. {@code JavaGateClientIT} covers those. */
class InitCommandTests {

    private static final String BOOT_BUILD = "plugins { id 'org.springframework.boot' version '4.2.0' }";

    private UserEnvironment environment;
    private Path project;

    @BeforeEach
    void createProject(@TempDir Path root) throws IOException {
        environment = UserEnvironment.isolated(Files.createDirectory(root.resolve("home")));
        project = Files.createDirectory(root.resolve("project"));
    }

    @Test
    void switchesOnOnlyGuardsWithoutBuild() {
        assertThat(runCommand(environment, "init", project).out())
                .contains("no single Maven or Gradle build", "hookbeans guards off", "hookbeans hooks uninstall")
                .doesNotContain("java off", "harness off");
        assertThat(listEnabledFeatures()).containsExactly("guards");
    }

    @Test
    void skipsHarnessWithoutSpringBoot() throws IOException {
        Files.writeString(project.resolve("build.gradle"), "plugins { id 'java' }");
        runCommand(environment, "init", project);
        assertThat(listEnabledFeatures()).containsExactly("guards", "java");
    }

    @Test
    void printedCommandsUndoEveryFeature() throws IOException {
        Path buildFile = Files.writeString(project.resolve("build.gradle"), BOOT_BUILD);
        var report = runCommand(environment, "init", "--format=json", project).parseJson();
        assertThat(listEnabledFeatures()).containsExactly("guards", "java", "harness");

        report.path("undo")
                .valueStream()
                .map(command -> command.asString().split(" ", -1))
                .filter(words -> !words[1].equals("hooks"))
                .forEach(words -> runCommand(environment, words[1], words[2], "--project", project));
        assertThat(listEnabledFeatures()).isEmpty();
        assertThat(project.toFile().listFiles()).containsExactly(buildFile.toFile());
    }

    @Test
    void rejectsMissingDirectory() {
        CliResult result = runCommand(environment, "init", project.resolve("missing"));
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("missing is not a directory");
    }

    private List<String> listEnabledFeatures() {
        return Stream.of("guards", "java", "harness")
                .filter(feature -> runCommand(environment, feature, "status", "--format=json", "--project", project)
                        .parseJson()
                        .path("on")
                        .asBoolean())
                .toList();
    }
}
