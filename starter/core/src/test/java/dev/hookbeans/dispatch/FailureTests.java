package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static dev.hookbeans.dispatch.DispatchTestSupport.createRequest;
import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookbeans.Limits;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.WorktreeRemove;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FailureTests {

    private static final Hook GUARD =
            Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.pass());

    static List<Arguments> invalidPayloads() {
        String complete = createBashPayload("secret").toString();
        return List.of(
                arguments(" \n", Kind.EMPTY_INPUT, "is empty"),
                arguments(complete.substring(0, complete.length() - 1), Kind.MALFORMED_INPUT, "is cut off"),
                arguments("{\"a\":1,", Kind.MALFORMED_INPUT, "is cut off"),
                arguments("secret", Kind.MALFORMED_INPUT, "is not JSON (line 1)"),
                arguments(complete + complete, Kind.MALFORMED_INPUT, "is not JSON"),
                arguments("[]", Kind.MALFORMED_INPUT, "not a JSON object"),
                arguments("[".repeat(10_000), Kind.TOO_DEEP, "200 levels"),
                arguments(createBashPayload("secret").without("session_id"), Kind.MISSING_FIELD, "session_id"),
                arguments(createBashPayload("secret").without("tool_name"), Kind.MISSING_FIELD, "tool_name"),
                arguments(createBashPayload("secret").without("tool_input"), Kind.MISSING_FIELD, "tool_input"),
                arguments(complete.replace("\"command\"", "\"other\""), Kind.MISSING_FIELD, "tool_input.command"));
    }

    @ParameterizedTest
    @MethodSource("invalidPayloads")
    void deniesUnreadableGuardedCallWithCause(Object payload, Kind kind, String cause) {
        Outcome outcome = dispatch(payload, GUARD);

        assertThat(outcome.failure().orElseThrow().kind()).isEqualTo(kind);
        assertThat(outcome.response().stdout()).contains("\"deny\"", cause).doesNotContain("secret");
    }

    @Test
    void deniesOversizedCall() {
        assertThat(dispatch(createBashPayload("x".repeat(Limits.EVENT_BYTES)), GUARD)
                        .answer()
                        .reason())
                .contains("larger than 16 MiB");
    }

    @Test
    void passesInvalidInputThatMatchesNoGuard() {
        assertThat(dispatch(loadPayload("PreToolUse-Read").without("cwd"), GUARD)
                        .response()
                        .stdout())
                .isEqualTo("{}");
        assertThat(dispatch("{\"hook_event_name\":\"Stop\",", GUARD).response().stdout())
                .isEqualTo("{}");
        assertThat(dispatch("", Hook.on(Stop.class).decide(stop -> Stop.block("More")))
                        .response()
                        .stdout())
                .isEqualTo("{}");
    }

    @Test
    void guardsFailClosedByDefault() {
        assertThat(dispatch(createBashPayload("ls"), Hook.on(PreToolUse.class).decide(_ -> fail()))
                        .answer()
                        .reason())
                .contains("onPreToolUse threw java.lang.NoClassDefFoundError (gone)", "Tell the user");
        assertThat(getDecisionType(
                        createBashPayload("ls"), Hook.on(PreToolUse.class).decide(event -> null)))
                .isEqualTo(DecisionType.DENY);
        assertThat(getDecisionType(
                        loadPayload("UserPromptSubmit"),
                        Hook.on(UserPromptSubmit.class).decide(_ -> fail())))
                .isEqualTo(DecisionType.BLOCK);
    }

    @Test
    void onFailureOverridesDefault() {
        assertThat(getDecisionType(
                        createBashPayload("ls"),
                        Hook.on(PreToolUse.class).onFailure(OnFailure.BLOCK).rewrite(_ -> fail())))
                .isEqualTo(DecisionType.DENY);

        assertThat(getDecisionType(
                        createBashPayload("ls"),
                        Hook.on(PreToolUse.class).onFailure(OnFailure.PASS).decide(_ -> fail())))
                .isEqualTo(DecisionType.PASS);
    }

    @Test
    void otherHooksFailOpenByDefault() {
        assertThat(getDecisionType(
                        createBashPayload("ls"), Hook.on(PreToolUse.class).rewrite(_ -> fail())))
                .isEqualTo(DecisionType.PASS);
        assertThat(getDecisionType(loadPayload("Stop"), Hook.on(Stop.class).decide(_ -> fail())))
                .isEqualTo(DecisionType.PASS);
    }

    @Test
    void runsGuardAfterSeveralHooksTimeOut() {
        Hook hanging = Hook.on(PreToolUse.class).order(1).observe((event, call) -> Thread.sleep(Long.MAX_VALUE));
        Hook asking = Hook.on(PreToolUse.class).decide(event -> PreToolUse.ask("?"));
        DispatchOptions options = new DispatchOptions("test", Duration.ofMillis(1500), 3, "");
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = new Dispatcher(List.of(hanging, hanging, asking), store, options)) {
            assertThat(dispatcher
                            .dispatch(createRequest(createBashPayload("ls")))
                            .answer()
                            .verdict())
                    .isEqualTo(DecisionType.ASK);
        }
    }

    @Test
    void limitsThreadsOfStuckHookAndRunsOtherHooks() {
        Semaphore release = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        Hook hanging = Hook.on(PreToolUse.class)
                .order(1)
                .timeout(Duration.ofMillis(20))
                .observe((event, call) -> {
                    calls.incrementAndGet();
                    release.acquireUninterruptibly();
                });
        Hook asking = Hook.on(PreToolUse.class).decide(event -> PreToolUse.ask("?"));
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store, hanging, asking)) {
            for (int i = 0; i < 5 || !dispatcher.hasStuckHook() || calls.get() < Limits.STUCK_CALLS; i++) {
                Outcome outcome = dispatcher.dispatch(createRequest(createBashPayload("ls")));

                assertThat(outcome.answer().verdict()).isEqualTo(DecisionType.ASK);
                assertThat(outcome.failure().orElseThrow().kind()).isEqualTo(Kind.TIMEOUT);
                assertThat(i).isLessThan(1_000);
            }
            dispatcher.dispatch(createRequest(createBashPayload("ls")));
            assertThat(calls).hasValue(Limits.STUCK_CALLS);

            byte[] payload = createRequest(createBashPayload("ls")).payload();
            dispatcher.dispatch(new DispatchRequest(
                    DispatchTestSupport.CLAUDE,
                    payload,
                    DispatchTestSupport.ISOLATED_ENVIRONMENT,
                    null,
                    true,
                    "another team"));
            await().until(() -> calls.get() == Limits.STUCK_CALLS + 1);

            release.release(Limits.STUCK_CALLS + 1);
            await().until(() -> !dispatcher.hasStuckHook());
        }
    }

    @Test
    void journalStoresUserTextOnlyWhileRecording() {
        Hook quoting = Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.deny(bash.command()));
        Hook throwing = Hook.on(PreToolUse.class).tool(BashInput.class).observe((bash, call) -> {
            throw new IllegalStateException(bash.command());
        });
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store, quoting, throwing)) {
            dispatcher.dispatch(createRequest(createBashPayload("first-secret")));
            store.journal().recordFor(Duration.ofMinutes(1));
            dispatcher.dispatch(createRequest(createBashPayload("second-secret")));

            assertThat(store.journal().findLatest(Map.of(), 9).stream()
                            .map(row ->
                                    store.journal().find(row.id()).orElseThrow().entry())
                            .toList()
                            .toString())
                    .contains("second-secret", "deny", "failed", "Bash")
                    .doesNotContain("first-secret");
        }
    }

    @Test
    void oneShotExitsWith0AfterDecision() {
        assertThat(runOneShot(createBashPayload("ls"), GUARD)).isZero();
        assertThat(runOneShot("", GUARD)).as("a denial").isZero();
    }

    @Test
    void oneShotExitsWith1AfterFailure() {
        assertThat(runOneShot(loadPayload("Stop"), Hook.on(Stop.class).decide(stop -> fail())))
                .isEqualTo(1);
    }

    @Test
    void oneShotExitsWith2ToBlock() {
        assertThat(runOneShot(
                        loadPayload("WorktreeRemove"),
                        Hook.on(WorktreeRemove.class).decide(event -> WorktreeRemove.block("Kept"))))
                .isEqualTo(2);
    }

    @Test
    void oneShotExitsWith130AfterInterrupt() {
        Thread caller = Thread.currentThread();
        assertThat(runOneShot(createBashPayload("ls"), Hook.on(PreToolUse.class).decide(event -> {
                    caller.interrupt();
                    Thread.sleep(Long.MAX_VALUE);
                    return PreToolUse.pass();
                })))
                .isEqualTo(130);
    }

    private static int runOneShot(Object payload, Hook hook) {
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store, hook)) {
            int exitCode = OneShot.run(
                            dispatcher,
                            DispatchTestSupport.CLAUDE,
                            DispatchTestSupport.ISOLATED_ENVIRONMENT,
                            new ByteArrayInputStream(createRequest(payload).payload()),
                            new ByteArrayOutputStream(),
                            new PrintStream(OutputStream.nullOutputStream()))
                    .exitCode();
            assertThat(Thread.interrupted()).isEqualTo(exitCode == 130);
            return exitCode;
        }
    }

    private static DecisionType getDecisionType(Object payload, Hook hook) {
        return dispatch(payload, hook).answer().verdict();
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
    private static <T> T fail() {
        throw new NoClassDefFoundError("gone");
    }
}
