package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** A task is about to be added to the task list. */
public record TaskCreated(
        EventMetadata envelope,
        String taskId,
        String taskSubject,
        @Nullable String taskDescription,
        @Nullable String teammateName,
        @Nullable String teamName)
        implements HookEvent, DecisionTyped<TaskCreated.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Prevents the task's creation. */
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
