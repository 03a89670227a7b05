package dev.hookbeans.event;

import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.McpInput;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Applies a hook's change to a tool's input or response. The agent replaces the entire object, so all unchanged fields,
 * including unknown ones, are preserved.
 */
final class ToolPayloadPatcher {

    private ToolPayloadPatcher() {}

    static JsonNode patchInput(ToolEvent event, Object change) {
        if (change instanceof McpInput mcp) {
            return mcp.arguments();
        }
        ObjectNode input = applyChange(event.toolInput(), change, "input");
        return event.toolName().equals("Monitor") ? toMonitorInput(input) : input;
    }

    /**
     * Converts {@code input} to Monitor's fields. A hook on Bash sets Bash's fields, which Monitor would reject as
     * unknown.
     */
    private static ObjectNode toMonitorInput(ObjectNode input) {
        input.optional("timeout").ifPresent(timeout -> input.set("timeout_ms", timeout));
        return input.remove(List.of("timeout", "run_in_background", "dangerouslyDisableSandbox"));
    }

    static JsonNode patchOutput(PostToolUse event, Object change) {
        // An MCP tool has no fixed schema, and neither has a tool whose agent reports its result as plain text.
        return event.toolResponse().isObject() && !event.toolName().startsWith("mcp__")
                ? applyChange(event.toolResponse(), change, "response")
                : EventCodec.toTree(change);
    }

    private static ObjectNode applyChange(JsonNode original, Object change, String fieldName) {
        JsonNode after = EventCodec.toTree(change);
        if (!after.isObject()) {
            throw new IllegalArgumentException(
                    "This tool's " + fieldName + " is an object, and the agent would ignore a "
                            + change.getClass().getSimpleName() + ". Return a changed copy of the typed " + fieldName
                            + ", or a map of the fields to set.");
        }
        JsonNode before = change instanceof Map || change instanceof JsonNode
                ? MissingNode.getInstance()
                : EventCodec.toTree(EventCodec.bind(original, change.getClass(), fieldName));
        return applyDifferences((ObjectNode) original.deepCopy(), before, after);
    }

    /** Applies the differences between {@code before} and {@code after} to {@code target}. */
    private static ObjectNode applyDifferences(ObjectNode target, JsonNode before, JsonNode after) {
        Set<String> names = new LinkedHashSet<>(after.propertyNames());
        names.addAll(before.propertyNames());
        for (String name : names) {
            JsonNode value = after.path(name);
            if (value.equals(before.path(name))) {
                continue;
            }
            String snakeCaseName = EventCodec.toSnakeCase(name);
            String field = !target.has(name) && target.has(snakeCaseName) ? snakeCaseName : name;
            if (value.isNull() || value.isMissingNode()) {
                target.remove(field);
            } else if (value.isObject() && target.get(field) instanceof ObjectNode nested) {
                applyDifferences(nested, before.path(name), value);
            } else {
                target.set(field, value);
            }
        }
        return target;
    }
}
