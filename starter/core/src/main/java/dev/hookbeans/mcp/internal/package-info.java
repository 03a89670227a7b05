/** Parsing of MCP server definitions, and finding types. Not public API. */
@NullMarked
package dev.hookbeans.mcp.internal;

import org.jspecify.annotations.NullMarked;
