package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.POJONode;

/** Base class of hook return values, with the options that every event accepts. Immutable: methods return a copy. */
public abstract class HookResponse<R extends HookResponse<R>> {

    private final Answer answer;
    private final Function<Answer, R> constructor;

    HookResponse(Answer answer, Function<Answer, R> constructor) {
        this.answer = answer;
        this.constructor = constructor;
    }

    /** Shows the user a message that the model does not see. */
    public final R withSystemMessage(String message) {
        return with(Field.SYSTEM_MESSAGE, message);
    }

    /** Ends the turn and tells the user why. A pending tool call still runs, unless it is also denied. */
    public final R andStop(String reason) {
        return with(Field.STOP_REASON, reason);
    }

    /** Records this decision in the journal, as {@code would-deny} for instance, and sends none of it to the agent. */
    public final R reportOnly() {
        return reportOnly("");
    }

    /** As {@link #reportOnly()}. The journal always stores {@code ruleName}, so it must not quote the event. */
    public final R reportOnly(String ruleName) {
        return with(Field.REPORT_ONLY, ruleName);
    }

    /** Keeps the hook's output out of the transcript view. */
    public final R suppressOutput() {
        return with(Field.SUPPRESS_OUTPUT, true);
    }

    /** Makes the agent write an escape sequence to its terminal, such as a bell or a window title. */
    public final R withTerminalSequence(String sequence) {
        return with(Field.TERMINAL_SEQUENCE, sequence);
    }

    /**
     * For the dispatcher: returns the answer, with any input or output change applied to the values of {@code event}.
     */
    public final Answer toAnswer(HookEvent event) {
        if (answer.fields().get(Field.UPDATED_INPUT) instanceof POJONode change) {
            return answer.with(Field.UPDATED_INPUT, ToolPayloadPatcher.patchInput((ToolEvent) event, change.getPojo()));
        }
        if (answer.fields().get(Field.UPDATED_OUTPUT) instanceof POJONode change) {
            return answer.with(
                    Field.UPDATED_OUTPUT, ToolPayloadPatcher.patchOutput((PostToolUse) event, change.getPojo()));
        }
        return answer;
    }

    final R with(Field field, Object value) {
        return constructor.apply(answer.with(field, value));
    }

    final R and(Answer addition) {
        return constructor.apply(answer.and(addition));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof HookResponse<?> response
                && getClass() == response.getClass()
                && answer.equals(response.answer);
    }

    @Override
    public final int hashCode() {
        return answer.hashCode();
    }

    @Override
    public final String toString() {
        return answer.toString();
    }
}
