package dev.hookbeans.event;

import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.McpInput;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An event about one tool call. Its matcher tests the tool's name. */
public sealed interface ToolEvent extends HookEvent
        permits PreToolUse, PermissionRequest, PermissionDenied, PostToolUse, PostToolUseFailure, PreSkillShellCommand {

    String toolName();

    JsonNode toolInput();

    /** Returns the server of an MCP tool, or null for any other tool. */
    @Nullable
    McpServer mcpServer();

    /** The input as one of the types in {@code dev.hookbeans.event.tool}, or as a custom record. */
    default <T> T input(Class<T> type) {
        JsonNode input = envelope().json().path("tool_input");
        return type == McpInput.class
                ? type.cast(McpInput.of(toolName(), input.deepCopy()))
                : EventCodec.bind(input, type, "tool_input");
    }

    /** The server behind an MCP tool, and where it was configured. */
    record McpServer(String name, @Nullable String source) {}
}
