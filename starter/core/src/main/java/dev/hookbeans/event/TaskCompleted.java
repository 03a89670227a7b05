package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** A task is about to be marked as done. */
public record TaskCompleted(
        EventMetadata envelope,
        String taskId,
        String taskSubject,
        @Nullable String taskDescription,
        @Nullable String teammateName,
        @Nullable String teamName)
        implements HookEvent, DecisionTyped<TaskCompleted.Decision> {

    /** No opinion: the agent goes on as if the hook were not there. */
    public static Decision pass() {
        return new Decision(HookDecision.PASS);
    }

    /** Keeps the task open. */
    public static Decision block(String reason) {
        return new Decision(HookDecision.of(DecisionType.BLOCK, reason));
    }

    /** What a hook may answer to this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(HookDecision answer) {
            super(answer, Decision::new);
        }
    }
}
