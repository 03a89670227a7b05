/** Parses MCP server definitions and resolves which of them a session starts. */
@NullMarked
package dev.hookbeans.mcp;

import org.jspecify.annotations.NullMarked;
