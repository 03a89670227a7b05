package dev.hookbeans.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hookbeans.event.Answer.Field;
import org.jspecify.annotations.Nullable;

/** A chunk of the model's reply is about to be shown. */
public record MessageDisplay(
        EventMetadata envelope,
        @Nullable String turnId,
        @Nullable String messageId,
        int index,
        @JsonProperty("final") boolean isFinal,
        String delta)
        implements HookEvent, DecisionTyped<MessageDisplay.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Shows this text instead. The model's own history keeps the original. */
    public static Decision display(String text) {
        return new Decision(Answer.PASS.with(Field.DISPLAY_CONTENT, text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
