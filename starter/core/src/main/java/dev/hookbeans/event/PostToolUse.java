package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.internal.EventCodec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A tool call has succeeded. A shell command with a non-zero exit fires {@link PostToolUseFailure} instead. */
@MatcherField("tool_name")
public record PostToolUse(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        @Nullable String toolUseId,
        @Nullable McpServer mcpServer,
        JsonNode toolResponse,
        long durationMs)
        implements ToolEvent, DecisionTyped<PostToolUse.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** The response as one of the types in {@code dev.hookbeans.event.tool}, or as a custom record. */
    public <T> T response(Class<T> type) {
        return EventCodec.bind(envelope.json().path("tool_response"), type, "tool_response");
    }

    /** Sends {@code reason} to the model as feedback. The tool has already run, and the model also gets its output. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /**
     * Replaces the output that the model and later hooks receive. It must have the tool's response schema, because the
     * agent silently ignores any other.
     *
     * @param response a changed copy of the typed response, or a map of the fields to set
     */
    public static Decision replaceOutput(Object response) {
        return new Decision(Answer.PASS.withChange(Field.UPDATED_OUTPUT, response));
    }

    /** Replaces the whole output of an MCP tool with text. */
    public static Decision replaceMcpOutput(String text) {
        return new Decision(Answer.PASS.withChange(Field.UPDATED_OUTPUT, text));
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

        /** Adds a note for auto mode's classifier, which the model does not see. */
        public Decision withClassifierContext(String text) {
            return with(Field.CLASSIFIER_CONTEXT, text);
        }
    }
}
