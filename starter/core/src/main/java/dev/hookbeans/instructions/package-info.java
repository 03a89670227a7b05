/** The instruction files that Claude Code adds to a session's context: CLAUDE.md, rules, AGENTS.md and imports. */
@NullMarked
package dev.hookbeans.instructions;

import org.jspecify.annotations.NullMarked;
