package dev.hookbeans.relay.internal;

import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RelayServerTests {

    private final AtomicInteger calls = new AtomicInteger();
    private final Store store = Store.inMemory();
    private final Dispatcher dispatcher = DispatchTestSupport.createDispatcher(
            store,
            Hook.on(PreToolUse.class)
                    .decide((event, call) -> PreToolUse.deny(
                                    "call " + calls.incrementAndGet() + " in " + call.projectRoot())
                            .withContext("a hint")));
    private final RelayServer relayServer = new RelayServer(dispatcher, DispatchTestSupport.ISOLATED_ENVIRONMENT);

    @AfterEach
    void close() {
        relayServer.close();
        dispatcher.close();
        store.close();
    }

    @Test
    void rejectsCallerWithoutValidToken() {
        RelayEndpoint real = relayServer.getEndpoint();
        RelayEndpoint guessed =
                new RelayEndpoint(real.pid(), real.port(), real.greeting(), "0".repeat(32), real.seal());

        assertThatIOException().isThrownBy(() -> send(guessed, "local"));
        assertThat(calls).hasValue(0);
    }

    @Test
    void repeatsDecisionForDuplicateEventWithoutRunningHooks() throws IOException {
        assertThat(send(relayServer.getEndpoint(), "local")).contains("call 1 in /é", "a hint");
        assertThat(send(relayServer.getEndpoint(), "user"))
                .contains("call 1 in /é")
                .doesNotContain("a hint");
        assertThat(send(relayServer.getEndpoint(), "user")).contains("call 2", "a hint");
    }

    @Test
    void warmingUpCallsNoHookOfTheApplication() {
        JvmWarmUp.run(DispatchTestSupport.ISOLATED_ENVIRONMENT, 4);

        assertThat(calls).hasValue(0);
        assertThat(store.journal().findLatest(Map.of(), 1)).isEmpty();
    }

    @Test
    void delaysAcceptAfterFailureAndRecovers() throws IOException {
        long recoveryNanos = System.nanoTime() + Duration.ofMillis(300).toNanos();
        AtomicInteger failureCount = new AtomicInteger();
        ServerSocket failing = new ServerSocket(0, 50, RelayServer.getLoopbackAddress()) {
            @Override
            public Socket accept() throws IOException {
                if (System.nanoTime() - recoveryNanos < 0 || failureCount.get() == 0) {
                    failureCount.incrementAndGet();
                    throw new IOException("Too many open files");
                }
                return super.accept();
            }
        };

        try (RelayServer server = new RelayServer(
                dispatcher, DispatchTestSupport.ISOLATED_ENVIRONMENT, (_, _) -> Optional.empty(), failing)) {
            assertThat(send(server.getEndpoint(), "local")).contains("call 1");
        }
        assertThat(failureCount).hasValueBetween(1, 10);
    }

    @Test
    void reportsTheCauseOfFailedForwardingWithoutCallingHooks() {
        try (RelayServer server = new RelayServer(dispatcher, DispatchTestSupport.ISOLATED_ENVIRONMENT, (_, _) -> {
            throw new IOException("the worker failed to start");
        })) {
            assertThatIOException()
                    .isThrownBy(() -> send(server.getEndpoint(), "local"))
                    .withMessage("the worker failed to start");
        }
        assertThat(calls).hasValue(0);
    }

    private static String send(RelayEndpoint endpoint, String entry) throws IOException {
        Map<String, String> fields = Map.of("agent", "claude", "entry", entry, "CLAUDE_PROJECT_DIR", "/é");
        return RelayClient.send(endpoint, fields, createBashPayload("ls").toString(), Duration.ofMinutes(1))
                .stdout();
    }
}
