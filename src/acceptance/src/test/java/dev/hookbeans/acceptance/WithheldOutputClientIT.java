package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real client never gives the model an output that a fail-closed PostToolUse hook did not check. */
class WithheldOutputClientIT {

    @ParameterizedTest
    @CsvSource({"true, redactOutput threw", "false, failed to start"})
    void modelReceivesCauseInsteadOfOutput(boolean reachable, String cause, @TempDir Path directory)
            throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(directory)) {
            InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.HOST_JAR);
            app.rebuildJar("spring.application.name=host\nhost.failing-redaction=true");
            app.runHooksCommand("install");
            if (!reachable) {
                app.runHooksCommand("stop");
                testEnvironment.writeFile(
                        testEnvironment
                                .getRoot()
                                .relativize(app.resolveStateFile("java.args"))
                                .toString(),
                        "-NoSuchOption");
            }
            // Larger than the relay's first read, which takes another path through the script.
            Path file =
                    testEnvironment.writeFile("project/notes.txt", "unredacted-value\n".repeat(reachable ? 1 : 600));

            Report report = new ClaudeSession(testEnvironment)
                    .clientArguments("--allowedTools", "Read", "Grep")
                    .tool("Read", Map.of("file_path", file.toString()))
                    .tool("Grep", Map.of("pattern", "unredacted", "output_mode", "content", "head_limit", 1))
                    .run();

            assertThat(report.getToolResults())
                    .hasSize(2)
                    .allSatisfy(result -> assertThat(result).contains(cause, "was withheld"));
            assertThat(report.getModelMessages()).doesNotContain("unredacted-value");
        }
    }
}
