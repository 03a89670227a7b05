package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hook on Bash against the real client, on each way in which that client runs a shell command. */
class ShellPathsClientIT {

    private TestEnvironment testEnvironment;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment = TestEnvironment.offline(directory);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bashGuardStopsEachCommandOnceFromTwoScopes(boolean hasAllToolsGuard) throws IOException {
        InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.HOST_JAR);
        app.rebuildJar("spring.application.name=host\nhost.all-tools-guard=" + hasAllToolsGuard);
        app.runHooksCommand("install");
        app.runHooksCommand("install", "--scope", "project");

        Report report = createSession()
                .bash("touch bash-marker #count")
                .monitor("touch monitor-marker #count")
                .skillCommand("touch skill-marker #count")
                .bash("touch bash-marker #count")
                .skillCommand("touch passed-marker")
                .run();

        assertThat(testEnvironment.getProject().resolve(".claude/settings.json"))
                .content()
                .matches(
                        settings -> settings.contains("Bash|Monitor") != hasAllToolsGuard,
                        "has one entry for all tools only if a guard needs it");
        assertThat(report.getToolResults()).hasSize(5);
        assertThat(report.getModelMessages())
                .containsSubsequence("call 1 in", "call 2 in", "not run: blocked by hook: call 3 in", "call 4 in");
        assertThat(testEnvironment.getProject().toFile().list())
                .contains("passed-marker")
                .doesNotContain("bash-marker", "monitor-marker", "skill-marker");
    }

    @Test
    void rewriteAppliesToMonitorAndStopsSkillCommand() throws IOException {
        InstalledApp.install(testEnvironment, InstalledApp.GUARD_JAR);
        Path wrapper = testEnvironment.writeFile("project/mvnw", "#!/bin/sh\ntouch \"wrapper-$1\"\n");
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();

        Report report = createSession()
                .monitor("mvn monitor")
                .bash("until [ -e wrapper-monitor ]; do sleep 0.1; done")
                .skillCommand("mvn skill")
                .run();

        assertThat(testEnvironment.getProject().toFile().list())
                .contains("wrapper-monitor")
                .doesNotContain("wrapper-skill");
        assertThat(report.getModelMessages()).contains("cannot be rewritten", "./mvnw skill");
    }

    @Test
    void tamperProtectionStopsMonitorAndSkillCommands() throws IOException {
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.GUARD_JAR);
        String command = "touch '" + app.resolveStateFile("marker") + "'";

        Report report = createSession().monitor(command).skillCommand(command).run();

        assertThat(report.getModelMessages())
                .containsSubsequence("for the user to decide", "not run: blocked by hook", "for the user to decide");
        assertThat(app.resolveStateFile("marker")).doesNotExist();
    }

    private ClaudeSession createSession() {
        return new ClaudeSession(testEnvironment)
                .clientArguments(
                        "--permission-mode",
                        "default",
                        "--allowedTools",
                        "Bash",
                        "Monitor",
                        "Skill",
                        "--add-dir",
                        testEnvironment.getRoot().toString());
    }
}
