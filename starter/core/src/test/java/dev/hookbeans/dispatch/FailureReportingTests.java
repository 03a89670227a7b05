package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.ISOLATED_ENVIRONMENT;
import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static dev.hookbeans.dispatch.DispatchTestSupport.createRequest;
import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the user is shown, and what is cleaned up, when a hook that is not a guard fails. */
class FailureReportingTests {

    private static final Hook FORMATTER = Hook.on(PostToolUse.class)
            .named("Formatter#format")
            .observe((_, _) -> {
                throw new IllegalStateException("cannot reach https://ci:hunter2hunter2@example.org/format");
            });

    private static final Hook REDACTOR =
            Hook.on(PostToolUse.class).named("Redactor#redact").decide(_ -> PostToolUse.pass());

    @AutoClose
    private final Store store = Store.inMemory();

    @Test
    void reportsFailOpenOncePerSession() {
        assertThat(sendToNewDispatcher("one"))
                .contains("Formatter#format threw java.lang.IllegalStateException", "cannot reach")
                .doesNotContain("hunter2");
        assertThat(sendToNewDispatcher("one")).isEmpty();
        assertThat(sendToNewDispatcher("two")).contains("Formatter#format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"codex", "gemini", "copilot", "cursor"})
    void reportsFailOpenToOtherAgents(String name) {
        AgentAdapter agent = AgentAdapter.named(name);
        byte[] event = agent.toNativePayload(loadPayload("PostToolUse-Bash"))
                .toString()
                .getBytes(StandardCharsets.UTF_8);
        try (Dispatcher dispatcher = createDispatcher(store, FORMATTER)) {
            assertThat(dispatcher
                            .dispatch(new DispatchRequest(agent, event, ISOLATED_ENVIRONMENT, "PostToolUse", false))
                            .response()
                            .stdout())
                    .contains("Formatter#format");
        }
    }

    @Test
    void addsMessagesOfNoticeSources() {
        try (Dispatcher dispatcher = createDispatcher(store)) {
            dispatcher.addNoticeSource(_ -> List.of("Outdated."));

            assertThat(parseStdout(dispatcher.dispatch(createRequest(createBashPayload("ls"))))
                            .path("systemMessage")
                            .asString())
                    .isEqualTo("Outdated.");
        }
    }

    @Test
    void logsMaskedMessagesOfAllCauses() {
        Throwable thrown = new IllegalStateException(
                "cannot reach https://ci:hunter2hunter2@example.org", new NoClassDefFoundError("com/example/Gone"));

        assertThat(StackTraceFormatter.format(thrown))
                .contains("cannot reach", "NoClassDefFoundError: com/example/Gone")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "Bash, /hookSpecificOutput/updatedToolOutput/stdout",
        "Read, /hookSpecificOutput/updatedToolOutput/file/content",
        "Grep-content, /hookSpecificOutput/updatedToolOutput/content",
        "mcp, /hookSpecificOutput/updatedToolOutput",
        "Agent, /stopReason"
    })
    void withholdsOversizedOutputThatCouldHaveBeenRedacted(String tool, String pointer) {
        JsonNode response = parseStdout(dispatch(createOversizedEvent(tool), REDACTOR));

        assertThat(response.at(pointer).asString()).contains("Redactor#redact", "larger than 16 MiB", "withheld");
    }

    @ParameterizedTest
    @ValueSource(strings = {"codex", "gemini", "copilot"})
    void withholdsOversizedOutputFromOtherAgents(String name) {
        AgentAdapter agent = AgentAdapter.named(name);
        byte[] event = agent.toNativePayload(loadPayload("PostToolUse-Bash"))
                .put("padding", "x".repeat(Limits.EVENT_BYTES))
                .toString()
                .getBytes(StandardCharsets.UTF_8);
        try (Dispatcher dispatcher = createDispatcher(store, REDACTOR)) {
            JsonNode response = parseStdout(
                    dispatcher.dispatch(new DispatchRequest(agent, event, ISOLATED_ENVIRONMENT, "PostToolUse", false)));

            assertThat(response.path("reason").asString("") + response.path("modifiedResult"))
                    .contains("withheld");
        }
    }

    @Test
    void onlyReportsOversizedOutputThatNoHookCouldReplace() {
        assertThat(parseStdout(dispatch(createOversizedEvent("Bash"), FORMATTER))
                        .propertyNames())
                .containsExactly("systemMessage");
        assertThat(parseStdout(dispatch(createOversizedEvent("Write"), REDACTOR))
                        .propertyNames())
                .containsExactly("systemMessage");
    }

    @Test
    void runsGuardAfterObserverRunsOutOfMemory() {
        Hook observer = Hook.on(PreToolUse.class).named("Big#observe").order(1).observe((_, _) -> {
            throw new OutOfMemoryError("Java heap space");
        });

        Outcome result = dispatch(
                createBashPayload("ls"), observer, Hook.on(PreToolUse.class).decide(_ -> PreToolUse.ask("?")));

        assertThat(result.answer().verdict()).isEqualTo(DecisionType.ASK);
        assertThat(result.response().stdout()).contains("Big#observe threw java.lang.OutOfMemoryError");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void killsOnlyTheProcessTreeOfTheHookThatTimedOut() throws IOException {
        CompletableFuture<List<ProcessHandle>> tree = new CompletableFuture<>();
        Hook hanging = Hook.on(PreToolUse.class).timeout(Duration.ofSeconds(2)).observe((_, _) -> {
            Process shell = new ProcessBuilder("sh", "-c", "sleep 60 & echo; wait").start();
            shell.getInputStream().read();
            tree.complete(List.of(shell.toHandle(), shell.children().findFirst().orElseThrow()));
            shell.getInputStream().read();
        });
        Process unrelated = new ProcessBuilder("sleep", "60").start();
        try {
            dispatch(createBashPayload("ls"), hanging);

            // An orphan that nothing reaps is still alive, but has no command.
            await().until(() -> tree.isDone()
                    && tree.join().stream()
                            .allMatch(process -> process.info().command().isEmpty()));
            assertThat(unrelated.isAlive()).isTrue();
        } finally {
            unrelated.destroy();
        }
    }

    private static ObjectNode createOversizedEvent(String tool) {
        return loadPayload("PostToolUse-" + tool).put("tool_response", "x".repeat(Limits.EVENT_BYTES));
    }

    private String sendToNewDispatcher(String session) {
        try (Dispatcher dispatcher = createDispatcher(store, FORMATTER)) {
            return parseStdout(dispatcher.dispatch(
                            createRequest(loadPayload("PostToolUse-Bash").put("session_id", session))))
                    .path("systemMessage")
                    .asString("");
        }
    }
}
