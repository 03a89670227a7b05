package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.Limits;
import dev.hookbeans.relay.internal.RelayClient;
import dev.hookbeans.relay.internal.RelayEndpoint;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests one daemon under load, with hooks that never return and with a store that fails. */
class SessionsSoakIT {

    private static final int SESSION_COUNT = 64;
    private static final int PROJECT_COUNT = 20;
    private static final String BLOCKING_EVENT = """
            {"session_id":"one","cwd":"/","hook_event_name":"Notification","message":"%d","notification_type":"x"}""";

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
    void isolatesSessionsAndProjectsAndLosesNoUpdate() throws Exception {
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 1 ");
        RelayEndpoint endpoint =
                RelayEndpoint.read(app.resolveStateFile("endpoint")).orElseThrow();
        int[] sessionByEvent = SoakTestSupport.createRandom()
                .ints(SoakTestSupport.selectCount(3_000, 100_000), 0, SESSION_COUNT)
                .toArray();
        Set<String> reasons = ConcurrentHashMap.newKeySet();
        int blockedCallCount = Limits.STUCK_CALLS - 1;

        // Every thread sends events of every session, so calls of one session overlap like parallel tool calls.
        SoakTestSupport.runConcurrently(SESSION_COUNT + blockedCallCount, thread -> {
            if (thread >= SESSION_COUNT) {
                assertThat(app.sendEvent("Notification", BLOCKING_EVENT.formatted(thread))
                                .out())
                        .isEqualTo("{}");
                return;
            }
            for (int event = thread; event < sessionByEvent.length; event += SESSION_COUNT) {
                int session = sessionByEvent[event];
                String payload = InstalledApp.createBashEvent("#count").replace("\"one\"", "\"s" + session + "\"");
                Map<String, String> fields = Map.of("agent", "claude", "CLAUDE_PROJECT_DIR", getProjectPath(session));
                String reply = RelayClient.send(endpoint, fields, payload, SoakTestSupport.TIMEOUT)
                        .stdout();
                String reason = getDenialReason(new TestEnvironment.Result(0, reply, ""));
                assertThat(reason).endsWith(" in " + getProjectPath(session));
                reasons.add(session + " " + reason);
            }
        });

        int[] calls = new int[SESSION_COUNT];
        for (int session : sessionByEvent) {
            String expected = session + " call " + ++calls[session] + " in " + getProjectPath(session);
            assertThat(reasons.remove(expected)).as(expected).isTrue();
        }
        app.runHooksCommand("stop");
        try (Store store = Store.in(testEnvironment.getStateDirectory())) {
            Journal journal = store.journal();
            assertThat(journal.findLatest(Map.of(), 1).get(0).id() + journal.dropped())
                    .isEqualTo(1 + blockedCallCount + sessionByEvent.length);
        }
    }

    @Test
    void stuckHooksRestartDaemonAndKeepState() throws Exception {
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 1 ");
        ProcessHandle first = app.findDaemon();

        SoakTestSupport.runConcurrently(
                2 * Limits.STUCK_CALLS,
                index -> assertThat(app.sendEvent("Notification", BLOCKING_EVENT.formatted(index))
                                .out())
                        .isEqualTo("{}"));

        await().atMost(SoakTestSupport.TIMEOUT)
                .until(() -> !testEnvironment.findDaemons().contains(first));
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 2 ");
    }

    @Test
    void lockedOrCorruptStoreAffectsOnlyStatefulHooks() throws Exception {
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 1 ");
        app.runHooksCommand("stop");

        try (Connection sessions = lockDatabase("hookbeans.db");
                Connection journal = lockDatabase("journal.db")) {
            assertThat(getDenialReason(app.sendBashEvent("#count")))
                    .contains("could not be checked", "locked by another program");
            assertStatelessHooksStillDecide();
            Thread.sleep(4_000); // Longer than the journal waits for a lock.
        }
        try (Store store = Store.in(testEnvironment.getStateDirectory())) {
            await().atMost(SoakTestSupport.TIMEOUT)
                    .until(() -> store.journal().findLatest(Map.of(), 9).size()
                                    + store.journal().dropped()
                            == 5);
        }
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 2 ");
        app.runHooksCommand("stop");

        byte[] randomBytes = new byte[20_000];
        new Random(SoakTestSupport.getSeed()).nextBytes(randomBytes);
        Files.write(testEnvironment.getStateDirectory().resolve("hookbeans.db"), randomBytes);
        Files.write(testEnvironment.getStateDirectory().resolve("journal.db"), randomBytes);
        assertStatelessHooksStillDecide();
        await().atMost(SoakTestSupport.TIMEOUT)
                .until(() -> getDenialReason(app.sendBashEvent("#count")).startsWith("call 1 "));
        app.runHooksCommand("stop");
        try (var quarantinedFiles = Files.newDirectoryStream(testEnvironment.getStateDirectory(), "*.corrupt-*[0-9]")) {
            List<Path> files = new ArrayList<>();
            quarantinedFiles.forEach(files::add);
            assertThat(files).hasSize(2).allSatisfy(file -> assertThat(file).hasBinaryContent(randomBytes));
        }
    }

    private void assertStatelessHooksStillDecide() {
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
        assertThat(app.sendBashEvent("ls").out()).isEqualTo("{}");
        testEnvironment.writeFile("project/never-stop", "");
        String stop = InstalledApp.createEvent("Stop").replace("\"source\":\"startup\"", "\"stop_hook_active\":false");
        assertThat(app.sendEvent("Stop", stop).out()).contains("Keep going");
    }

    private Connection lockDatabase(String name) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:sqlite:"
                + testEnvironment.getStateDirectory().resolve(name).toUri());
        try (var statement = connection.createStatement()) {
            statement.execute("begin exclusive");
        }
        return connection;
    }

    private String getProjectPath(int session) {
        return testEnvironment
                .getRoot()
                .resolve("project-" + session % PROJECT_COUNT)
                .toString();
    }
}
