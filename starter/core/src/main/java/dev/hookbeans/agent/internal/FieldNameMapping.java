package dev.hookbeans.agent.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An ordered mapping from an agent's native field names to Claude Code's. */
record FieldNameMapping(Map<String, String> claudeByNative) {

    /** Creates a mapping from {@code pairs}: a native name, then its Claude Code name. */
    static FieldNameMapping of(String... pairs) {
        Map<String, String> names = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            names.put(pairs[i], pairs[i + 1]);
        }
        return new FieldNameMapping(names);
    }

    /** Returns a shallow copy with Claude Code's names. On a conflict the native field wins, as the agent uses it. */
    ObjectNode toClaude(JsonNode object) {
        ObjectNode copy = AgentAdapter.createObjectNode().setAll((ObjectNode) object);
        claudeByNative.forEach((nativeName, claudeName) -> renameField(copy, nativeName, claudeName));
        return copy;
    }

    ObjectNode toNative(JsonNode object) {
        ObjectNode copy = AgentAdapter.createObjectNode().setAll((ObjectNode) object);
        claudeByNative.forEach((nativeName, claudeName) -> renameField(copy, claudeName, nativeName));
        return copy;
    }

    static void renameField(ObjectNode object, String from, String to) {
        JsonNode value = object.remove(from);
        if (value != null) {
            object.set(to, value);
        }
    }
}
