package dev.hookbeans.mcp.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for MCP server definitions. */
public enum McpFindingType implements FindingType {
    MCP_UNREADABLE(ERROR, "A file of MCP servers cannot be read, or is not JSON, so none of them starts."),
    MCP_NO_WRAPPER(ERROR, "A project's MCP servers are not under `mcpServers`, so none of them starts."),
    MCP_SERVER_MALFORMED(ERROR, "An MCP server's definition is malformed, and the server is skipped."),
    MCP_URL_INVALID(ERROR, "An MCP server's `url` is not an absolute URL of its transport, so it never connects."),
    MCP_UNKNOWN_KEY(WARNING, "A key of an MCP server is ignored; `disabled`, for one, disables nothing."),
    MCP_DUPLICATE_KEY(WARNING, "An MCP server or one of its keys appears twice, and only the last counts."),
    MCP_VARIABLE_UNSET(WARNING, "An MCP server uses a variable that is not set and has no default."),
    MCP_VARIABLE_NOT_EXPANDED(WARNING, "An MCP server names a variable in a form that Claude Code does not expand."),
    MCP_SERVER_BLOCKED(WARNING, "A policy setting blocks an MCP server.");

    private final Severity severity;
    private final String summary;

    McpFindingType(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public String summary() {
        return summary;
    }
}
