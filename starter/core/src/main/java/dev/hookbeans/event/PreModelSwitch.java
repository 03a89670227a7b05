package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** The session is about to change its model. The matcher tests the new one. */
@MatcherField("to_model")
public record PreModelSwitch(
        EventMetadata envelope,
        String fromModel,
        String toModel,
        @Nullable String requestedModel,
        @Nullable String source,
        long contextTokens,
        boolean promptCacheWarm,
        @Nullable String cacheTtl,
        double estimatedCacheWriteUsd,
        @Nullable String pricing)
        implements HookEvent, DecisionTyped<PreModelSwitch.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Switches without asking the user. */
    public static Decision allow() {
        return new Decision(Answer.of(DecisionType.ALLOW, null));
    }

    /** Cancels the switch. */
    public static Decision deny(String reason) {
        return new Decision(Answer.of(DecisionType.DENY, reason));
    }

    /** Prompts the user to confirm the switch. */
    public static Decision ask(String reason) {
        return new Decision(Answer.of(DecisionType.ASK, reason));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
