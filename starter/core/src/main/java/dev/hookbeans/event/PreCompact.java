package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/**
 * The conversation is about to be summarised.
 *
 * @param trigger {@code manual} or {@code auto}
 */
@MatcherField("trigger")
public record PreCompact(
        EventMetadata envelope, String trigger, @Nullable String customInstructions)
        implements HookEvent, DecisionTyped<PreCompact.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Cancels the compaction. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
