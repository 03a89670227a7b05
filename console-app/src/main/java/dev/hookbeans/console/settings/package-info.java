/** Settings and MCP servers: what applies, and which scope it comes from. */
@NullMarked
package dev.hookbeans.console.settings;

import org.jspecify.annotations.NullMarked;
