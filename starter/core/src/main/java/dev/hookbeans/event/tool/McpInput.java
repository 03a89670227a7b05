package dev.hookbeans.event.tool;

import tools.jackson.databind.JsonNode;

/** A call of any MCP tool. For one tool, a custom record with {@link Tool} is more convenient. */
@Tool("^mcp__")
public record McpInput(String server, String tool, JsonNode arguments) implements ToolInput {

    /** Splits a name of the form {@code mcp__server__tool}. */
    public static McpInput of(String toolName, JsonNode arguments) {
        String[] parts = toolName.split("__", 3);
        return new McpInput(parts.length > 1 ? parts[1] : "", parts.length > 2 ? parts[2] : "", arguments);
    }
}
