package dev.hookbeans.event;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The model has finished its turn.
 *
 * @param stopHookActive whether the model has already continued because of a block
 */
public record Stop(
        EventMetadata envelope,
        boolean stopHookActive,
        @Nullable String lastAssistantMessage,
        List<BackgroundTask> backgroundTasks,
        List<JsonNode> sessionCrons)
        implements HookEvent, DecisionTyped<Stop.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Makes the model continue, with {@code reason} as its instruction. Consecutive blocks are limited. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /** Makes the model continue like {@link #block}, with the same limit, but shows no error. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
