package dev.hookbeans.dispatch;

import dev.hookbeans.Limits;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.JournalEntry;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Writes outcomes to the journal, and logs failures. A hook's reason or context may quote a prompt or a command, so,
 * like the payload, it is stored only while recording is on.
 */
final class JournalRecorder {

    private static final System.Logger LOG = System.getLogger(Dispatcher.class.getName());

    private final String application;
    private final Journal journal;

    JournalRecorder(String application, Journal journal) {
        this.application = application;
        this.journal = journal;
    }

    void record(DispatchRequest request, Outcome outcome) {
        if (outcome.calls().isEmpty() && outcome.inputError() == null) {
            return; // A duplicate event.
        }
        logFailure(outcome.inputError());
        outcome.parts().forEach(execution -> logFailure(execution.failure()));
        boolean recording = journal.isRecording();
        HookCall call = outcome.call();
        HookException inputError = outcome.inputError();
        boolean onlyFailed = outcome.failure().isPresent()
                && (outcome.answer().equals(Answer.PASS)
                        || (inputError != null && outcome.answer().verdict() == DecisionType.PASS));
        journal.append(new JournalEntry(
                Instant.now().minus(outcome.time()),
                application,
                outcome.agent().name(),
                outcome.event(),
                call == null ? null : call.getQualifiedSessionId(),
                call == null ? null : getProjectPath(call),
                call != null && call.event() instanceof ToolEvent tool ? tool.toolName() : null,
                onlyFailed && outcome.findReported().isEmpty() ? "error" : Outcome.getLabel(selectAnswer(outcome)),
                outcome.time().toNanos() / 1000,
                outcome.parts().stream()
                        .map(execution -> toJournalExecution(execution, recording))
                        .toList(),
                inputError != null
                        ? inputError.getMessage()
                        : outcome.notes().isEmpty() ? null : String.join(" ", outcome.notes()),
                recording && request.payload().length <= Limits.EVENT_BYTES
                        ? new String(request.payload(), StandardCharsets.UTF_8)
                        : null));
    }

    private static JournalEntry.HookExecution toJournalExecution(HookExecution execution, boolean recording) {
        long micros = execution.time().toNanos() / 1000;
        HookException failure = execution.failure();
        if (failure == null) {
            return new JournalEntry.HookExecution(
                    execution.hook().name(), execution.label(), micros, getDetail(execution, recording));
        }
        return new JournalEntry.HookExecution(
                execution.hook().name(),
                execution.label(),
                micros,
                failure.getMessage()
                        + (recording && failure.getCause() != null
                                ? ": " + failure.getCause().getMessage()
                                : ""));
    }

    /**
     * Returns the answer to record. For an event that was passed or allowed, this is its report-only answer if that is
     * stricter.
     */
    private static Answer selectAnswer(Outcome outcome) {
        DecisionType verdict = outcome.answer().verdict();
        return outcome.findReported()
                .filter(reported -> verdict.compareTo(DecisionType.ALLOW) <= 0
                        && (reported.verdict().compareTo(verdict) > 0
                                || outcome.answer().equals(Answer.PASS)))
                .orElse(outcome.answer());
    }

    private static @Nullable String getDetail(HookExecution execution, boolean recording) {
        Answer answer = Objects.requireNonNullElse(execution.reported(), execution.answer());
        String text = recording ? getDetailText(answer) : null;
        String ruleName =
                answer.get(Answer.Field.REPORT_ONLY).map(JsonNode::asString).orElse("");
        return ruleName.isEmpty() ? text : text == null ? ruleName : ruleName + ": " + text;
    }

    private static @Nullable String getDetailText(Answer decision) {
        return decision.reason() != null || decision.context().isEmpty()
                ? decision.reason()
                : String.join("\n", decision.context());
    }

    private static @Nullable String getProjectPath(HookCall call) {
        try {
            return (call.caller().isPresent() ? call.event().cwd() : call.projectRoot()).toString();
        } catch (InvalidPathException _) {
            return null;
        }
    }

    private static void logFailure(@Nullable HookException failure) {
        if (failure != null) {
            Throwable cause = failure.getCause();
            LOG.log(
                    Level.WARNING,
                    failure.getMessage() + (cause == null ? "" : "\n" + StackTraceFormatter.format(cause)));
        }
    }
}
