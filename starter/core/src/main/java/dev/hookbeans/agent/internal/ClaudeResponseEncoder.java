package dev.hookbeans.agent.internal;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.internal.EventCodec;
import java.util.Locale;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Encodes an answer in Claude Code's response format, from which most agents' formats derive. Unset fields are omitted,
 * because a null field or a wrong event name invalidates the entire response.
 */
final class ClaudeResponseEncoder {

    /** Maximum context length in characters. Claude Code replaces longer context with a preview and a file path. */
    static final int CONTEXT_LIMIT = 10_000;

    private ClaudeResponseEncoder() {}

    static ObjectNode buildResponse(String event, String nativeEvent, Answer answer) {
        ObjectNode json = EventCodec.getMapper().createObjectNode();
        ObjectNode specific = json.objectNode().put("hookEventName", nativeEvent);
        if (event.equals(EventType.PERMISSION_REQUEST)) {
            writePermission(answer, specific);
        } else {
            writeVerdict(answer, json, specific);
            answer.get(Field.UPDATED_INPUT)
                    .filter(input -> answer.verdict() != DecisionType.DENY)
                    .ifPresent(input -> specific.set("updatedInput", input));
        }
        if (!answer.context().isEmpty()) {
            specific.put("additionalContext", answer.formatContext(CONTEXT_LIMIT));
        }
        answer.fields().forEach((field, value) -> writeField(field, value, json, specific));
        if (!specific.path("action").asString("accept").equals("accept")) {
            specific.remove("content"); // It belongs to a later hook whose action was overridden.
        }
        if (specific.size() > 1) {
            json.set("hookSpecificOutput", specific);
        }
        return json;
    }

    private static void writeVerdict(Answer answer, ObjectNode json, ObjectNode specific) {
        if (answer.verdict() == DecisionType.BLOCK) {
            json.put("decision", "block").put("reason", Objects.toString(answer.reason(), ""));
        } else if (answer.verdict() != DecisionType.PASS) {
            specific.put("permissionDecision", answer.verdict().name().toLowerCase(Locale.ROOT));
            if (answer.reason() != null) {
                specific.put("permissionDecisionReason", answer.reason());
            }
        }
    }

    private static void writePermission(Answer answer, ObjectNode specific) {
        if (answer.verdict() == DecisionType.ALLOW) {
            ObjectNode decision = specific.putObject("decision").put("behavior", "allow");
            answer.get(Field.UPDATED_INPUT).ifPresent(input -> decision.set("updatedInput", input));
            answer.get(Field.UPDATED_PERMISSIONS).ifPresent(updates -> decision.set("updatedPermissions", updates));
        } else if (answer.verdict() == DecisionType.DENY) {
            ObjectNode decision = specific.putObject("decision").put("behavior", "deny");
            decision.put("message", Objects.toString(answer.reason(), ""));
            answer.get(Field.INTERRUPT).ifPresent(interrupt -> decision.set("interrupt", interrupt));
        }
    }

    private static void writeField(Field field, JsonNode value, ObjectNode json, ObjectNode specific) {
        switch (field) {
            case STOP_REASON -> json.put("continue", false).set("stopReason", value);
            case SYSTEM_MESSAGE -> json.set("systemMessage", value);
            case SUPPRESS_OUTPUT -> json.set("suppressOutput", value);
            case TERMINAL_SEQUENCE -> json.set("terminalSequence", value);
            case UPDATED_OUTPUT -> specific.set("updatedToolOutput", value);
            case CLASSIFIER_CONTEXT -> specific.set("classifierContext", value);
            case RETRY -> specific.set("retry", value);
            case SESSION_TITLE -> specific.set("sessionTitle", value);
            case SUPPRESS_ORIGINAL_PROMPT -> specific.set("suppressOriginalPrompt", value);
            case INITIAL_MESSAGE -> specific.set("initialUserMessage", value);
            case WATCH_PATHS -> specific.set("watchPaths", value);
            case RELOAD_SKILLS -> specific.set("reloadSkills", value);
            case DISPLAY_CONTENT -> specific.set("displayContent", value);
            case ACTION -> specific.set("action", value);
            case CONTENT -> specific.set("content", value);
            case UNKNOWN -> specific.setAll((ObjectNode) value);
            case UPDATED_INPUT, UPDATED_PERMISSIONS, INTERRUPT, WORKTREE_PATH -> {} // Written with the verdict.
            case REPORT_ONLY -> {} // Only for the journal.
        }
    }
}
