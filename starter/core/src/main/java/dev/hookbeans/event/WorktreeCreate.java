package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;

/**
 * The agent needs a worktree. A hook that decides this event replaces the agent's built-in creation, which then fails
 * unless a hook returns {@link #created}. The event is therefore not installed for observers alone.
 */
public record WorktreeCreate(EventMetadata envelope, String name)
        implements HookEvent, DecisionTyped<WorktreeCreate.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Reports the {@code worktree} directory that the hook has created. */
    public static Decision created(Path worktree) {
        return new Decision(Answer.PASS.with(Field.WORKTREE_PATH, worktree.toAbsolutePath()));
    }

    /** Fails the creation. */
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
