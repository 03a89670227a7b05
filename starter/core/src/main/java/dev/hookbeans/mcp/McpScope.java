package dev.hookbeans.mcp;

import java.util.Locale;

/** The scope in which an MCP server is defined, in ascending order of precedence. */
public enum McpScope {
    /** An enabled plugin. */
    PLUGIN,
    /** {@code mcpServers} in {@code .claude.json}. */
    USER,
    /** {@code .mcp.json} in the working directory or one of its parents. */
    PROJECT,
    /** The project's own entry in {@code .claude.json}. */
    LOCAL,
    /** {@code managed-mcp.json}, or {@code managedMcpServers} in managed settings. */
    MANAGED;

    /** The name in lower case, as in output. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
