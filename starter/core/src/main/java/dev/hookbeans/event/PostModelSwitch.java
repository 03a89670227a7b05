package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** The session has changed its model. The matcher tests the new one. */
@MatcherField("to_model")
public record PostModelSwitch(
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
        implements HookEvent, DecisionTyped<PostModelSwitch.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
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
