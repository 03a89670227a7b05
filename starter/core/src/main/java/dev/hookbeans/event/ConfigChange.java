package dev.hookbeans.event;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A settings file or skill has changed during the session.
 *
 * @param source for instance {@code user_settings}, {@code local_settings} or {@code skills}
 */
@MatcherField("source")
public record ConfigChange(
        EventMetadata envelope, String source, @Nullable Path filePath)
        implements HookEvent, DecisionTyped<ConfigChange.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Prevents the change from applying to this session. */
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
