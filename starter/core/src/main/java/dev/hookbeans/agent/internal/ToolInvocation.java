package dev.hookbeans.agent.internal;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool call, as the tool's name and its JSON input. Adapters convert it between native and Claude Code's schemas.
 */
record ToolInvocation(String tool, JsonNode input) {

    static ToolInvocation ofWrite(String path, String content) {
        return new ToolInvocation(
                "Write", AgentAdapter.createObjectNode().put("file_path", path).put("content", content));
    }

    static ToolInvocation ofEdit(String path, String oldString, String newString) {
        return new ToolInvocation(
                "Edit",
                AgentAdapter.createObjectNode()
                        .put("file_path", path)
                        .put("old_string", oldString)
                        .put("new_string", newString));
    }

    /** Represents a deletion as a Write of empty content, so that file guards apply. Claude Code has no delete tool. */
    static ToolInvocation ofDeletion(String path) {
        return ofWrite(path, "").withInputField("deleted", JsonNodeFactory.instance.booleanNode(true));
    }

    /** Returns a copy whose input has {@code field} set to {@code value}. */
    ToolInvocation withInputField(String field, JsonNode value) {
        return new ToolInvocation(
                tool, AgentAdapter.createObjectNode().setAll((ObjectNode) input).set(field, value));
    }

    /** Returns the input's {@code field}, or an empty string if it is missing or not a string. */
    String getInputText(String field) {
        return input.path(field).stringValueOpt().orElse("");
    }
}
