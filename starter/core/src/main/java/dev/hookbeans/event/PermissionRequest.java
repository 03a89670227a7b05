package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The agent is about to ask the user for permission to run a tool. */
@MatcherField("tool_name")
public record PermissionRequest(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        List<PermissionUpdate> permissionSuggestions,
        @Nullable McpServer mcpServer)
        implements ToolEvent, DecisionTyped<PermissionRequest.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Grants the permission without prompting the user. */
    public static Decision allow() {
        return new Decision(Answer.of(DecisionType.ALLOW, null));
    }

    /** Grants the permission and applies {@code updates}, such as the {@link #permissionSuggestions()}. */
    public static Decision allow(List<PermissionUpdate> updates) {
        return new Decision(Answer.of(DecisionType.ALLOW, null).with(Field.UPDATED_PERMISSIONS, updates));
    }

    /**
     * Grants the permission for a changed {@code input}, which all other guards then evaluate again.
     *
     * @param input as for {@link PreToolUse#rewrite}
     */
    public static Decision allowChanged(Object input) {
        return new Decision(Answer.of(DecisionType.ALLOW, null).withChange(Field.UPDATED_INPUT, input));
    }

    /** Denies the permission without prompting the user. The model receives {@code message}. */
    public static Decision deny(String message) {
        return new Decision(Answer.of(DecisionType.DENY, message));
    }

    /** Denies the permission and ends the turn. */
    public static Decision denyAndInterrupt(String message) {
        return new Decision(Answer.of(DecisionType.DENY, message).with(Field.INTERRUPT, true));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
