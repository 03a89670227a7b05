package dev.hookbeans.test;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.ToolEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.assertj.core.api.AssertProvider;

/**
 * The result of sending an event. {@link #toString()} lists each hook's answer.
 *
 * @param outcome the dispatcher's result, with each hook execution
 */
public record HookResult(Outcome outcome) implements AssertProvider<HookResultAssert> {

    private static final int MAX_QUOTED_LENGTH = 500;

    /** The answer sent to the agent. An ask or rewrite that the agent does not support has become a denial. */
    public Answer answer() {
        return outcome.answer();
    }

    /** Returns the current value of the session's {@code SessionState<T>} for {@code type}. */
    public <T> Optional<T> state(Class<T> type) {
        return Optional.ofNullable(outcome.call())
                .flatMap(call -> call.state(type).get());
    }

    @Override
    public HookResultAssert assertThat() {
        return new HookResultAssert(this);
    }

    @Override
    public String toString() {
        HookCall call = outcome.call();
        String tool = call != null && call.event() instanceof ToolEvent event
                ? " of " + event.toolName() + " " + truncate(event.toolInput())
                : "";
        List<String> lines = new ArrayList<>(List.of(outcome.event() + tool + " from " + outcome.agent()));
        HookException inputError = outcome.inputError();
        if (inputError != null) {
            lines.add("not read (" + inputError.kind() + "): " + inputError.getMessage());
        } else if (outcome.parts().isEmpty()) {
            lines.add("no hook matched");
        }
        outcome.parts().forEach(execution -> lines.add(execution.hook().name() + ": " + describe(execution)));
        outcome.notes().forEach(note -> lines.add("note: " + note));
        HookCommandOutput response = outcome.response();
        lines.add("response: " + truncate(response.stdout() + response.stderr())
                + (response.exitCode() == 0 ? "" : " (exit code " + response.exitCode() + ")"));
        return String.join("\n  ", lines);
    }

    private static String describe(HookExecution execution) {
        HookException failure = execution.failure();
        if (failure == null) {
            return describe(execution.reported() != null ? execution.reported() : execution.answer());
        }
        return "failed (" + failure.kind() + "): "
                + (failure.getCause() == null ? failure.getMessage() : failure.getCause());
    }

    static String describe(Answer answer) {
        List<String> segments = new ArrayList<>();
        segments.add(
                toLabel(answer.verdict()) + (answer.reason() == null ? "" : " \"" + truncate(answer.reason()) + "\""));
        answer.context().forEach(text -> segments.add("context \"" + truncate(text) + "\""));
        answer.fields().forEach((field, value) -> segments.add(toLabel(field) + " " + truncate(value)));
        return String.join(", ", segments);
    }

    static String toLabel(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String truncate(Object value) {
        String text = value.toString();
        return text.length() <= MAX_QUOTED_LENGTH ? text : text.substring(0, MAX_QUOTED_LENGTH) + "...";
    }
}
