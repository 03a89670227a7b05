package dev.hookbeans.event;

import java.nio.file.Path;

/**
 * A worktree is about to be removed. If a {@link WorktreeCreate} hook created it, a hook for this event must delete its
 * directory.
 */
public record WorktreeRemove(EventMetadata envelope, Path worktreePath)
        implements HookEvent, DecisionTyped<WorktreeRemove.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Reports that the worktree was not removed, with {@code reason} as the cause. */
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
