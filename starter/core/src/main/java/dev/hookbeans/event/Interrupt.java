package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/**
 * A turn was stopped before it ended. No {@link Stop} follows.
 *
 * @param source {@code user}, {@code session} or {@code system}
 * @param reason {@code stop}, {@code permission_denied}, {@code rewind} or {@code other}
 * @param via {@code terminal} or {@code client}, if known
 */
@MatcherField("source")
public record Interrupt(
        EventMetadata envelope,
        String source,
        String reason,
        @Nullable String via) implements HookEvent, DecisionTyped<Interrupt.Decision> {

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
