package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** The turn has ended with an API error. */
@MatcherField("error")
public record StopFailure(
        EventMetadata envelope,
        String error,
        @Nullable String errorDetails,
        @Nullable String lastAssistantMessage) implements HookEvent, DecisionTyped<StopFailure.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
