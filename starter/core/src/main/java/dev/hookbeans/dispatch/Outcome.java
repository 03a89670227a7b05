package dev.hookbeans.dispatch;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of dispatching one event.
 *
 * @param agent the sender, which may differ from the agent whose entry delivered the event
 * @param event the event's name, or {@code unreadable} if it cannot be determined
 * @param calls usually one, or one per file of a patch; empty for a duplicate event or if {@code inputError} is set
 * @param inputError why the payload could not be read
 * @param parts the execution of each hook, in order
 * @param answer the merged decision, adapted to the agent's capabilities
 * @param notes what that adaptation changed
 * @param response {@code answer} encoded in the agent's format
 * @param time the duration of the dispatch
 */
public record Outcome(
        AgentProfile agent,
        String event,
        List<HookCall> calls,
        @Nullable HookException inputError,
        List<HookExecution> parts,
        Answer answer,
        List<String> notes,
        HookCommandOutput response,
        Duration time) {

    /**
     * The execution of one hook. If {@code failure} is set, {@code answer} is the fallback denial or pass.
     *
     * @param reported the report-only answer that the hook returned, in which case {@code answer} is a pass
     */
    public record HookExecution(
            Hook hook,
            Answer answer,
            @Nullable Answer reported,
            @Nullable HookException failure,
            Duration time) {

        /** Returns a one-word summary, such as {@code deny}, {@code would-deny} or {@code timeout}. */
        public String label() {
            if (failure == null) {
                return getLabel(reported != null ? reported : answer);
            }
            return failure.kind() == HookException.Kind.TIMEOUT ? "timeout" : "failed";
        }
    }

    /** The first of the {@link #calls}, or null. */
    public @Nullable HookCall call() {
        return calls.isEmpty() ? null : calls.getFirst();
    }

    /** Returns the input error, or else the first hook failure. */
    public Optional<HookException> failure() {
        return inputError != null
                ? Optional.of(inputError)
                : parts.stream()
                        .map(HookExecution::failure)
                        .filter(Objects::nonNull)
                        .findFirst();
    }

    /** Returns the strictest report-only answer of any hook. */
    public Optional<Answer> findReported() {
        return parts.stream()
                .map(HookExecution::reported)
                .filter(Objects::nonNull)
                .max(Comparator.comparing(Answer::verdict));
    }

    /** Returns the one-word summary of {@code decision} that the journal and the meters use. */
    public static String getLabel(Answer decision) {
        return (decision.fields().containsKey(Field.REPORT_ONLY) ? "would-" : "") + getEffect(decision);
    }

    private static String getEffect(Answer decision) {
        if (decision.verdict() != DecisionType.PASS || decision.equals(Answer.PASS)) {
            return decision.verdict().name().toLowerCase(Locale.ROOT);
        }
        if (decision.fields().containsKey(Field.UPDATED_INPUT)) {
            return "rewrite";
        }
        if (decision.fields().containsKey(Field.UPDATED_OUTPUT)) {
            return "replace";
        }
        return decision.context().isEmpty() ? "answer" : "context";
    }
}
