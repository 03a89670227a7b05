package dev.hookbeans.event;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Every tool call of one model reply is done, including those that were denied before they ran. */
public record PostToolBatch(EventMetadata envelope, List<ToolCall> toolCalls)
        implements HookEvent, DecisionTyped<PostToolBatch.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Ends the turn. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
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

    /** One call. Its response is what the model sees, not the object that {@link PostToolUse} carries. */
    public record ToolCall(
            String toolName,
            JsonNode toolInput,
            @Nullable String toolUseId,
            @Nullable JsonNode toolResponse) {}
}
