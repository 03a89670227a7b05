package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An MCP server asks the user for input. The matcher tests the server's name. */
@MatcherField("mcp_server_name")
public record Elicitation(
        EventMetadata envelope,
        String mcpServerName,
        String message,
        @Nullable String mode,
        @Nullable JsonNode requestedSchema,
        @Nullable String url,
        @Nullable String elicitationId)
        implements HookEvent, DecisionTyped<Elicitation.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Accepts the request without prompting the user, and submits {@code content} as the form's values. */
    public static Decision accept(Map<String, ?> content) {
        return new Decision(Answer.PASS.with(Field.ACTION, "accept").with(Field.CONTENT, content));
    }

    /** Declines the request without prompting the user. */
    public static Decision decline() {
        return new Decision(Answer.PASS.with(Field.ACTION, "decline"));
    }

    /** Cancels the request without prompting the user. */
    public static Decision cancel() {
        return new Decision(Answer.PASS.with(Field.ACTION, "cancel"));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
