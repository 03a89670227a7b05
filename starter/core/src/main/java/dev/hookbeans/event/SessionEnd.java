package dev.hookbeans.event;

/**
 * A session has ended.
 *
 * @param reason {@code clear}, {@code resume}, {@code logout}, {@code prompt_input_exit} or {@code other}
 */
@MatcherField("reason")
public record SessionEnd(EventMetadata envelope, String reason)
        implements HookEvent, DecisionTyped<SessionEnd.Decision> {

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
