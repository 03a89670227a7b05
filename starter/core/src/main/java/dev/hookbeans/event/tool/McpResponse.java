package dev.hookbeans.event.tool;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import tools.jackson.databind.JsonNode;

/** The result of any MCP tool: content blocks, or for a structured result one JSON string. */
@Tool("^mcp__")
public record McpResponse(@JsonValue JsonNode content) implements ToolResponse {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public McpResponse {}

    /** Returns the text of all blocks, joined with newlines. */
    public String text() {
        return content.isString() ? content.asString() : String.join("\n", content.findValuesAsString("text"));
    }
}
