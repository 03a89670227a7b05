package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** The conversation has been summarised. */
@MatcherField("trigger")
public record PostCompact(
        EventMetadata envelope, String trigger, @Nullable String compactSummary)
        implements HookEvent, DecisionTyped<PostCompact.Decision> {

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
