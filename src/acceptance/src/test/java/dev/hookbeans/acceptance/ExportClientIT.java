package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs an exported plugin in Claude Code for a second user. */
class ExportClientIT {

    @Test
    void exportedPluginRunsForUserWithOnlyJre(@TempDir Path directory) throws IOException {
        Path plugin =
                directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY).resolve("plugin");
        try (TestEnvironment author = TestEnvironment.in(directory.resolve("author"))) {
            InstalledApp.copyJar(author, InstalledApp.GUARD_JAR).runHooksCommand("export", plugin.toString());
        }
        OwnerOnlyFiles.delete(directory.resolve("author"));
        Path jre = createJre(directory.resolve("jre"));

        try (TestEnvironment teammate =
                TestEnvironment.offline(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY))) {
            teammate.getVariables().merge("PATH", jre.resolve("bin").toString(), (rest, first) -> first + ":" + rest);
            runClaude(teammate, "plugin", "validate", plugin.toString());
            runClaude(teammate, "plugin", "marketplace", "add", plugin.toString());
            runClaude(teammate, "plugin", "install", "guard@guard");

            Report report = new ClaudeSession(teammate)
                    .bash("touch forced; false && git push --force")
                    .bash("touch permitted")
                    .monitor("touch forced; false && git push --force")
                    .skillCommand("touch forced; false && git push --force")
                    .clientArguments("--allowedTools", "Bash", "Monitor", "Skill")
                    .run();

            assertThat(report.getToolResults().get(0)).contains("Force pushes rewrite shared history");
            assertThat(report.getToolResults().get(2)).contains("Force pushes");
            assertThat(report.getModelMessages()).contains("not run: blocked by hook: Force pushes");
            assertThat(teammate.getProject().resolve("forced")).doesNotExist();
            assertThat(teammate.getProject().resolve("permitted")).exists();
            assertThat(report.getModelMessages()).contains("Maven runs through ./mvnw");
            assertThat(teammate.findDaemons())
                    .map(daemon -> daemon.info().command().orElseThrow())
                    .containsExactly(jre.resolve("bin/java").toString());
            assertThat(new InstalledApp(teammate, "guard", plugin.resolve("hookbeans/guard.jar"))
                            .runHooksCommand("status"))
                    .contains("Claude Code: wired");
        }
    }

    private static void runClaude(TestEnvironment testEnvironment, String... arguments) {
        TestEnvironment.Result result = testEnvironment.run(
                Stream.concat(Stream.of(RepositoryFiles.resolveClaude().toString()), Stream.of(arguments))
                        .toList());
        assertThat(result.exitCode()).as(result.toString()).isZero();
    }

    /** Links a runtime image with the standard modules, and without the compiler or other tools. */
    private static Path createJre(Path directory) {
        int exitCode = ToolProvider.findFirst("jlink")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "--add-modules",
                        "java.se,jdk.unsupported",
                        "--output",
                        directory.toString());
        assertThat(exitCode).isZero();
        assertThat(directory.resolve("bin/javac")).doesNotExist();
        return directory;
    }
}
