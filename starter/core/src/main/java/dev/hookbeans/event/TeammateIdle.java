package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** A member of an agent team is about to go idle. */
public record TeammateIdle(
        EventMetadata envelope,
        String teammateName,
        @Nullable String teamName) implements HookEvent, DecisionTyped<TeammateIdle.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Makes the teammate continue, with {@code reason} as its instruction. Limited like {@link Stop#block}. */
    public static Decision keepWorking(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
