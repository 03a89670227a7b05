package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.createEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.testsupport.ReleasedState;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Tests the installed entries, the relay and the daemon together, without an agent. */
@DisabledOnOs(OS.WINDOWS)
class RelayIT {

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private TestEnvironment testEnvironment;
    private InstalledApp app;

    @BeforeEach
    void installApplication(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void concurrentSessionsShareOneDaemonWithScrubbedEnvironment() throws Exception {
        testEnvironment.writeFile("project/application.properties", "host.build=project's");
        testEnvironment
                .getVariables()
                .put(
                        "BASH_ENV",
                        testEnvironment.writeFile("noisy.sh", "echo hello").toString());
        Callable<TestEnvironment.Result> session = () -> app.sendBashEvent("#deny");
        ExecutorService sessions = Executors.newCachedThreadPool();

        for (Future<TestEnvironment.Result> result : sessions.invokeAll(Collections.nCopies(20, session))) {
            assertThat(getDenialReason(result.get())).isEqualTo("Denied by the first build");
        }

        sessions.shutdown();
        assertThat(Files.readString(app.resolveStateFile("log")))
                .containsOnlyOnce("is listening")
                .doesNotContain("WARNING:");
        assertThat(getDenialReason(app.sendBashEvent("#variables")))
                .contains("HOME")
                .doesNotContain("ANTHROPIC_API_KEY");
        assertThat(Files.getPosixFilePermissions(app.resolveStateFile("endpoint")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(testEnvironment.getHome().resolve("traces"))
                .as("traces of runners, listeners and scheduled tasks")
                .doesNotExist();
    }

    @Test
    void rebuiltJarReplacesDaemonOnceCompleteAndStarted() throws IOException {
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).contains("first");

        Files.write(app.jar(), new byte[0]);
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).contains("first");
        app.rebuildJar("host.build=broken");
        await().atMost(TIMEOUT)
                .until(() -> app.sendEvent("SessionStart", createEvent("SessionStart"))
                        .out()
                        .contains("an older one is still serving"));
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).contains("first");

        app.rebuildJar("host.build=second\nhookbeans.timeout=20s");
        await().atMost(TIMEOUT)
                .until(() -> getDenialReason(app.sendBashEvent("#deny")).equals("Denied by the second build"));
        assertThat(app.sendEvent("SessionStart", createEvent("SessionStart")).out())
                .doesNotContain("no longer fit the hooks");

        app.runHooksCommand("stop");
        app.rebuildJar("host.build=third\nhookbeans.listener.idle-timeout=2s");
        assertThat(getDenialReason(app.sendBashEvent("#deny")))
                .as("rebuilt while no daemon was running")
                .contains("third");
        await().atMost(TIMEOUT).until(() -> testEnvironment.findDaemons().isEmpty());

        Files.delete(app.jar());
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).contains("third");
    }

    @Test
    void servesEachSessionWithItsOwnVariables() throws IOException {
        app.rebuildJar("hookbeans.listener.variables=TICKETS_TOKEN\nhookbeans.timeout=60s");
        app.runHooksCommand("install");

        assertThat(readEnvironment("a", "A")).isEqualTo("bean=A getenv=A call=A plain=a:/jdk-a builder=a:/jdk-a");
        assertThat(readEnvironment("b", "B")).isEqualTo("bean=B getenv=B call=B plain=b:/jdk-b builder=b:/jdk-b");
        assertThat(readEnvironment("a", "")).startsWith("bean=none getenv=null call=null plain=a:");
        assertThat(readEnvironment("b", "B")).startsWith("bean=B");

        assertThat(testEnvironment.findDaemons()).hasSize(3);
        assertThat(app.resolveStateFile("log"))
                .content()
                .containsOnlyOnce("TICKETS_TOKEN is in hookbeans.listener.variables");
        app.findDaemon().destroyForcibly();
        await().atMost(TIMEOUT).until(() -> testEnvironment.findDaemons().isEmpty());
    }

    @Test
    void servesAndUpgradesScriptsOfFirstRelease(@TempDir Path released) throws IOException {
        ReleasedState.extractTo(released);
        String currentRelay = Files.readString(app.resolveStateFile("relay"));
        for (String script : List.of("relay", "recover")) {
            Path original = released.resolve("home/state/hookbeans/apps/guard").resolve(script);
            Files.writeString(app.resolveStateFile(script), Files.readString(original));
        }

        assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
        assertThat(app.resolveStateFile("relay")).hasContent(currentRelay);
    }

    @Test
    void replacesUnresponsiveDaemon() throws IOException {
        app.sendBashEvent("ls");
        ProcessHandle hung = app.findDaemon();

        testEnvironment.run(List.of("sh", "-c", "kill -STOP " + hung.pid()));

        assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
        assertThat(testEnvironment.findDaemons()).doesNotContain(hung);
    }

    @Test
    void sendsNothingToForeignServerOnDaemonPort() throws Exception {
        try (ServerSocket foreignServer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            CompletableFuture<byte[]> received =
                    CompletableFuture.supplyAsync(() -> sendInvalidHandshake(foreignServer));
            String secret = "a".repeat(32);
            String endpoint = String.join(
                    " ", "" + ProcessHandle.current().pid(), "" + foreignServer.getLocalPort(), secret, secret, secret);
            Files.writeString(app.resolveStateFile("endpoint"), endpoint + "\n");

            assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
            assertThat(received.get()).isEmpty();
        }
    }

    @Test
    void reportsStartupFailureWithoutRetryUntilFixed() throws IOException {
        Path failureMarker = testEnvironment.writeFile("home/fail-to-start", "");

        assertThat(getDenialReason(app.sendBashEvent("ls"))).contains("failed to start", "hooks off");
        assertThat(getDenialReason(app.sendBashEvent("ls"))).contains("failed to start");
        assertThat(app.sendEvent("Stop", createEvent("Stop")).out()).isEqualTo("{}");
        assertThat(app.sendWriteEvent(testEnvironment.getProject().resolve("notes.md"))
                        .out())
                .isEqualTo("{}");
        assertThat(getDenialReason(app.sendWriteEvent(app.resolveStateFile("off"))))
                .contains("failed to start");
        assertThat(app.sendEvent("SessionStart", createEvent("SessionStart")).out())
                .contains("are not running");
        assertThat(Files.readString(app.resolveStateFile("log")))
                .containsOnlyOnce("Hookbeans: the application failed to start");
        assertThat(app.runHooksCommand("status")).contains("failed to start");

        Files.delete(failureMarker);
        app.runHooksCommand("on");
        assertThat(app.sendBashEvent("ls").out()).isEqualTo("{}");
        assertThat(app.sendWriteEvent(app.resolveStateFile("off")).out()).contains("\"ask\"");
    }

    @Test
    void withoutStateLocalEntryDeniesAndCommittedEntryPassesWithNotice() throws IOException {
        app.runHooksCommand("install", "--scope", "project");
        assertThat(testEnvironment.getProject().resolve(".claude/settings.json"))
                .content()
                .doesNotContain(testEnvironment.getRoot().getParent().toString());
        assertThat(getDenialReason(app.sendEvent("settings.json", "PreToolUse", createBashEvent("#deny"))))
                .startsWith("Denied by");

        OwnerOnlyFiles.delete(app.resolveStateFile("relay"));
        OwnerOnlyFiles.delete(app.resolveStateFile("endpoint"));

        assertThat(getDenialReason(app.sendBashEvent("ls"))).contains("not installed on this machine", "hooks install");
        assertThat(app.sendEvent("settings.json", "PreToolUse", createBashEvent("#deny")))
                .isEqualTo(new TestEnvironment.Result(0, "{}", ""));
        assertThat(app.sendEvent("settings.json", "SessionStart", createEvent("SessionStart"))
                        .out())
                .contains("systemMessage", "not installed on this machine");
        await().atMost(TIMEOUT).until(() -> testEnvironment.findDaemons().isEmpty());
    }

    /** Sends an event from a session that has its own JAVA_HOME, and its own session-tool on PATH. */
    private String readEnvironment(String session, String token) throws IOException {
        Path tool =
                testEnvironment.writeFile(session + "/session-tool", "#!/bin/sh\necho " + session + ":$JAVA_HOME\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
        testEnvironment.getVariables().put("PATH", tool.getParent() + ":/usr/bin:/bin");
        testEnvironment.getVariables().put("JAVA_HOME", "/jdk-" + session);
        testEnvironment.getVariables().put("TICKETS_TOKEN", token);
        return getDenialReason(app.sendBashEvent("#environment"));
    }

    /** Sends an invalid handshake to the first client, and returns the bytes that this client sent. */
    private static byte[] sendInvalidHandshake(ServerSocket server) {
        try (server;
                Socket client = server.accept()) {
            client.getOutputStream().write("b".repeat(32).getBytes(StandardCharsets.UTF_8));
            server.close();
            return client.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
