package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A tool call has failed. Its output cannot be replaced. */
@MatcherField("tool_name")
public record PostToolUseFailure(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        @Nullable String toolUseId,
        @Nullable McpServer mcpServer,
        String error,
        boolean isInterrupt,
        long durationMs)
        implements ToolEvent, DecisionTyped<PostToolUseFailure.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Sends {@code reason} to the model as feedback, together with the error. */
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
}
