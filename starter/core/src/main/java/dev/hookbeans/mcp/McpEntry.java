package dev.hookbeans.mcp;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;

/**
 * A valid MCP server definition and its source location.
 *
 * @param pointer the JSON Pointer of the definition in {@code document}
 */
public record McpEntry(String name, McpServer server, McpScope scope, JsonDocument document, String pointer) {

    public Origin origin() {
        return document.origin(pointer);
    }

    /** Returns a copy with the qualified name {@code plugin:<plugin>:<name>} that a session uses. */
    public McpEntry inPlugin(String plugin) {
        return new McpEntry("plugin:" + plugin + ":" + name, server, McpScope.PLUGIN, document, pointer);
    }
}
