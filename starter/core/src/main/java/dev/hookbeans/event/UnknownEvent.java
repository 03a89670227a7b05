package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.util.Map;

/** An event that is newer than this library. Its fields are in {@link #raw()}. */
public record UnknownEvent(EventMetadata envelope) implements HookEvent, DecisionTyped<UnknownEvent.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Blocks, if the event can be blocked. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /** Sends {@code fields} as the event-specific output fields, without validation. */
    public static Decision output(Map<String, ?> fields) {
        return new Decision(Answer.PASS.with(Field.UNKNOWN, fields));
    }

    /** Adds text for the model to read. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends ContextualResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
