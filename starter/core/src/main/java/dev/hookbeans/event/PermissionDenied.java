package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Auto mode has denied a tool call. */
@MatcherField("tool_name")
public record PermissionDenied(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        @Nullable String toolUseId,
        @Nullable McpServer mcpServer,
        @Nullable String reason)
        implements ToolEvent, DecisionTyped<PermissionDenied.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Tells the model that it may try the call again. */
    public static Decision retry() {
        return new Decision(Answer.PASS.with(Field.RETRY, true));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
