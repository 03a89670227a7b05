package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs the policy server sample and Claude Code in a separate network namespace, in which every port is free. */
class PolicyServerClientIT {

    static final Path SERVER_JAR = RepositoryFiles.resolveFile("src/samples/policy-server/target/policy-server.jar");

    private TestEnvironment testEnvironment;
    private InstalledApp app;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.offline(directory);
        app = InstalledApp.copyJar(testEnvironment, SERVER_JAR);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void startupFailsWithoutToken() {
        TestEnvironment.Result result =
                testEnvironment.run(TestEnvironment.buildJavaJarCommand(SERVER_JAR, "--server.address=127.0.0.1"));

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.out()).contains("APPLICATION FAILED TO START", "hookbeans.http.tokens.<name>");
    }

    @Test
    void servesRelayEntriesOnLoopback() throws Exception {
        Process server = startServer();
        app.runHooksCommand("install", "--url", "http://127.0.0.1:8443");
        testEnvironment.getVariables().put("NO_PROXY", "127.0.0.1:{{port}}");

        assertHooksRunOnlyWithValidToken("HTTP status: 401");
        assertThat(app.runHooksCommand("status")).contains("Claude Code: wired").doesNotContain("!");
        assertThat(testEnvironment.getStateDirectory().resolve("apps"))
                .as("no local application is installed")
                .doesNotExist();

        testEnvironment.getVariables().put("HOOKBEANS_TOKEN", "right-token");
        app.runHooksCommand("install", "--url", "http://127.0.0.1:8443", "--agent", "copilot");
        assertThat(getDenialReason(runCopilotPowerShellEntry("git push --force é")))
                .contains("Force pushes");

        server.destroyForcibly().waitFor();
        assertThat(getDenialReason(app.sendBashEvent("ls"))).contains("gave no answer");
        assertThat(getDenialReason(runCopilotPowerShellEntry("ls"))).contains("gave no answer");
        assertThat(app.sendEvent("PostToolUse", createBashEvent("ls")).out()).isEqualTo("{}");
        app.runHooksCommand("uninstall");
        assertThat(testEnvironment.getProject().resolve(".claude")).doesNotExist();
    }

    @Test
    void servesNativeHttpHooksOverTls() throws Exception {
        String keyStore = testEnvironment.getRoot().resolve("keys.p12").toString();
        String certificate =
                testEnvironment.getRoot().resolve("certificate.pem").toString();
        runKeytool(keyStore, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1");
        runKeytool(keyStore, "-exportcert", "-rfc", "-file", certificate);
        testEnvironment.getVariables().put("NODE_EXTRA_CA_CERTS", certificate);
        testEnvironment.getVariables().put("CURL_CA_BUNDLE", certificate);
        Process server = startServer("--server.ssl.key-store=" + keyStore, "--server.ssl.key-store-password=scratch");

        JsonNode managed = JsonMapper.shared()
                .readTree(app.runHooksCommand("install", "--url", "https://127.0.0.1:8443", "--managed"));
        assertThat(testEnvironment.getProject().resolve(".claude")).doesNotExist();
        app.runHooksCommand("install", "--url", "https://127.0.0.1:8443");

        assertThat(JsonMapper.shared().readTree(testEnvironment.getProject().resolve(".claude/settings.local.json")))
                .isEqualTo(managed);
        assertThat(managed.at("/hooks/PreToolUse/0/hooks/0/type").asString()).isEqualTo("http");
        assertThat(managed.at("/hooks/SessionStart/0/hooks/0/type").asString()).isEqualTo("command");
        assertHooksRunOnlyWithValidToken("401");
        assertMonitorAndSkillCommandsAreDenied();

        server.destroyForcibly().waitFor();
        assertThat(createSession("right-token").bash("touch unjudged").run().getClientOutput())
                .contains("gave no answer");
        assertThat(testEnvironment.getProject().resolve("unjudged")).doesNotExist();
        app.runHooksCommand("uninstall");
        assertThat(testEnvironment.getProject().resolve(".claude/settings.local.json"))
                .doesNotExist();
    }

    private void assertMonitorAndSkillCommandsAreDenied() {
        Report report = createSession("right-token")
                .monitor("touch forced push --force")
                .skillCommand("touch forced push --force")
                .clientArguments("--allowedTools", "Monitor", "Skill")
                .run();

        assertThat(report.getToolResults().getFirst()).contains("Force pushes");
        assertThat(report.getModelMessages()).contains("not run: blocked by hook: Force pushes");
        assertThat(testEnvironment.getProject().resolve("forced")).doesNotExist();
    }

    private void assertHooksRunOnlyWithValidToken(String expectedRejection) {
        Report validTokenReport = createSession("right-token")
                .bash("touch forced push --force")
                .bash("touch passed")
                .bash("touch passed")
                .bash("touch passed")
                .run();
        Report invalidTokenReport =
                createSession("wrong-token").bash("touch unjudged").run();

        assertThat(validTokenReport.getToolResults().get(0)).contains("Force pushes rewrite shared history");
        assertThat(validTokenReport.getModelMessages()).contains("3 times in a row");
        assertThat(validTokenReport.getClientOutput()).doesNotContain("gave no answer");
        assertThat(validTokenReport.json().path("refused")).isEmpty();
        assertThat(invalidTokenReport.getToolResults().get(0)).contains(expectedRejection);
        assertThat(testEnvironment.getProject().toFile().list())
                .contains("passed")
                .doesNotContain("forced", "unjudged");
    }

    private ClaudeSession createSession(String token) {
        testEnvironment.getVariables().put("HOOKBEANS_TOKEN", token);
        return new ClaudeSession(testEnvironment)
                .clientArguments("--permission-mode", "default", "--allowedTools", "Bash");
    }

    private TestEnvironment.Result runCopilotPowerShellEntry(String command) throws IOException {
        AgentAdapter copilot = AgentAdapter.named("copilot");
        try (Stream<Path> files = Files.list(testEnvironment.getProject().resolve(".github/hooks"))) {
            JsonNode hooks = JsonMapper.shared().readTree(files.findFirst().orElseThrow());
            String line = hooks.at("/hooks/PreToolUse/0/powershell").asString();
            testEnvironment.getVariables().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
            return testEnvironment.run(
                    List.of(
                            RepositoryFiles.resolveTool("powershell/bin/pwsh").toString(),
                            "-NoProfile",
                            "-Command",
                            line),
                    copilot.toNativePayload((ObjectNode) JsonMapper.shared().readTree(createBashEvent(command)))
                            .toString());
        }
    }

    private Process startServer(String... options) {
        return startServerOnPort(testEnvironment, 8443, options);
    }

    /** Starts the sample and waits until it serves. */
    static Process startServerOnPort(TestEnvironment testEnvironment, int port, String... options) {
        Path log = testEnvironment.getRoot().resolve("server-" + port + ".log");
        String[] arguments = Stream.concat(
                        Stream.of(
                                "--server.address=127.0.0.1",
                                "--server.port=" + port,
                                "--hookbeans.http.tokens.team=right-token"),
                        Stream.of(options))
                .toArray(String[]::new);
        Process server = testEnvironment.start(testEnvironment
                .createProcessBuilder(TestEnvironment.buildJavaJarCommand(SERVER_JAR, arguments))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile()));
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !server.isAlive() || Files.readString(log).contains("Started PolicyServerApplication"));
        assertThat(log).content().contains("Started PolicyServerApplication");
        return server;
    }

    private void runKeytool(String keyStore, String... arguments) {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        TestEnvironment.Result result = testEnvironment.run(
                Stream.of(List.of(keytool), List.of(arguments), List.of("-keystore", keyStore, "-storepass", "scratch"))
                        .flatMap(List::stream)
                        .toList());
        assertThat(result.exitCode()).as(result.toString()).isZero();
    }
}
