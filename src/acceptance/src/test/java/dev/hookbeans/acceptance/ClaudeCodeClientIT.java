package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs Claude Code after {@code hooks install}, behind a proxy and in a directory with special characters in its name.
 */
class ClaudeCodeClientIT {

    private TestEnvironment testEnvironment;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment = TestEnvironment.offline(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        // The mock model is also the proxy and reports proxied requests. Only model requests bypass it.
        testEnvironment.getVariables().put("NO_PROXY", "127.0.0.1:{{port}}");
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void guardSampleDeniesPassesRewritesAndAddsContext() throws IOException {
        InstalledApp.install(testEnvironment, InstalledApp.GUARD_JAR);
        Path wrapper = testEnvironment.writeFile("project/mvnw", "#!/bin/sh\necho \"wrapper got $*\"\n");
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();

        Report report = new ClaudeSession(testEnvironment)
                .bash("touch forced; false && git push --force")
                .bash("touch permitted")
                .bash("mkdir unpermitted")
                .tool("Bash", Map.of("command", "mvn verify", "description", "Build"))
                .clientArguments("--permission-mode", "default", "--allowedTools", "Bash(touch *)", "Bash(./mvnw *)")
                .run();

        assertThat(report.getToolResults()).hasSize(4);
        assertThat(report.getToolResults().get(0)).contains("Force pushes rewrite shared history");
        assertThat(testEnvironment.getProject().resolve("forced")).doesNotExist();
        assertThat(testEnvironment.getProject().resolve("permitted")).exists();
        assertThat(testEnvironment.getProject().resolve("unpermitted"))
                .as("a pass decision does not grant permission")
                .doesNotExist();
        assertThat(report.getToolResults().get(3)).contains("wrapper got verify");
        assertThat(report.getModelMessages()).contains("Maven runs through ./mvnw");
        assertThat(report.json().path("refused")).isEmpty();
    }

    @Test
    void agentCannotDisableGuardsWithoutUserApproval() throws IOException {
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.GUARD_JAR);

        Report report = new ClaudeSession(testEnvironment)
                .bash("java -jar ../guard.jar hooks off")
                .tool("Write", Map.of("file_path", app.resolveStateFile("off").toString(), "content", ""))
                .bash("cat \"" + app.resolveStateFile("log") + "\"")
                .clientArguments("--permission-mode", "default", "--allowedTools", "Bash", "Write")
                .run();

        assertThat(report.getToolResults().subList(0, 2)).allMatch(result -> result.contains("for the user to decide"));
        assertThat(report.getToolResults().get(2)).contains("is listening");
        assertThat(app.resolveStateFile("off")).doesNotExist();
    }

    @Test
    void failingGuardsDenyAndKilledDaemonRestarts() throws IOException {
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
        testEnvironment.writeFile("project/never-stop", "");
        testEnvironment.writeFile("project/password", "hunter2");
        testEnvironment
                .getVariables()
                .put("ENDPOINT", app.resolveStateFile("endpoint").toString());
        testEnvironment.writeFile("project/kill.sh", "read -r pid _ <\"$ENDPOINT\"; kill -9 $pid && echo killed");

        Report report = createSession()
                .bash("touch thrown #throw")
                .bash("touch hung #hang")
                .bash("true #count")
                .bash("sh kill.sh")
                .bash("touch denied #count")
                .bash("touch passed; cat password")
                .run();

        assertThat(report.getToolResults()).hasSize(6);
        assertThat(report.getToolResults().get(0))
                .contains("FaultInjectionHooks#checkCommand threw", "IllegalStateException", "hooks off");
        assertThat(report.getToolResults().get(1)).contains("did not answer within 5000 ms", "hooks off");
        assertThat(report.getToolResults().get(3)).contains("killed");
        assertThat(report.getToolResults().get(4)).contains("call 2 in " + testEnvironment.getProject());
        assertThat(report.getToolResults().get(5)).contains("[redacted]").doesNotContain("hunter2");
        assertThat(testEnvironment.getProject().toFile().list())
                .contains("passed")
                .doesNotContain("thrown", "hung", "denied");
        assertThat(report.json().path("requests"))
                .filteredOn(request -> request.path("new_messages").toString().contains("Keep going"))
                .hasSize(3);
        assertThat(report.getClientOutput()).contains("after 3 blocks in a row");
    }

    @Test
    void hooksOffUnblocksSessionWhenStartupFails() throws IOException {
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
        testEnvironment.writeFile("home/fail-to-start", "");

        Report blocked = createSession().bash("touch first").run();
        app.runHooksCommand("off");
        Report unblocked = createSession().bash("touch second").run();

        assertThat(blocked.getToolResults().get(0))
                .contains("failed to start", app.resolveStateFile("log").toString(), "hooks off");
        assertThat(Files.readString(app.resolveStateFile("log"))).contains("Asked not to start");
        assertThat(testEnvironment.getProject().toFile().list())
                .contains("second")
                .doesNotContain("first");
        assertThat(unblocked.getClientOutput()).contains("the hooks of host are off");
    }

    @Test
    void hooksInstalledInTwoScopesFireOnce() throws IOException {
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
        app.runHooksCommand("install", "--scope", "project");

        Report report = createSession().bash("true #count").bash("true #count").run();

        assertThat(report.getToolResults()).hasSize(2);
        assertThat(report.getToolResults().get(0)).contains("call 1 in");
        assertThat(report.getToolResults().get(1)).contains("call 2 in");
    }

    private ClaudeSession createSession() {
        return new ClaudeSession(testEnvironment)
                .clientArguments("--permission-mode", "default", "--allowedTools", "Bash");
    }
}
