package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The user has responded to an MCP server's request for input. A hook may still replace the response. */
@MatcherField("mcp_server_name")
public record ElicitationResult(
        EventMetadata envelope,
        String mcpServerName,
        String action,
        @Nullable String mode,
        @Nullable JsonNode content,
        @Nullable String elicitationId)
        implements HookEvent, DecisionTyped<ElicitationResult.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Replaces the user's response with an acceptance that submits {@code content} as the form's values. */
    public static Decision accept(Map<String, ?> content) {
        return new Decision(Answer.PASS.with(Field.ACTION, "accept").with(Field.CONTENT, content));
    }

    /** Replaces the user's response with a decline. */
    public static Decision decline() {
        return new Decision(Answer.PASS.with(Field.ACTION, "decline"));
    }

    /** Replaces the user's response with a cancellation. */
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
