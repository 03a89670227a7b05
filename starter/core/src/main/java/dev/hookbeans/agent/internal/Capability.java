package dev.hookbeans.agent.internal;

import dev.hookbeans.event.EventType;
import java.util.Optional;

/** A hook feature that only some agents support. */
public enum Capability {
    DENY("Deny a tool call"),
    ASK("Ask the user"),
    ALLOW("Allow skips the approval"),
    DEFER("Defer a call"),
    REWRITE_INPUT("Rewrite a tool's input"),
    ANSWER_PERMISSION("Answer a permission request"),
    REWRITE_AT_PERMISSION("Change the input in that answer"),
    REPLACE_OUTPUT("Replace a tool's output"),
    REPLACE_MCP_OUTPUT("Replace an MCP tool's output"),
    CONTEXT_AT_START("Context at session start"),
    RELIABLE_CONTEXT_AT_START("That context is known to arrive"),
    CONTEXT_WITH_PROMPT("Context with a prompt"),
    CONTEXT_BEFORE_TOOL("Context before a tool"),
    CONTEXT_AFTER_TOOL("Context or an objection after a tool"),
    CONTEXT_AFTER_FAILURE("Context after a failed tool"),
    CONTEXT_FOR_SUBAGENT("Context at a subagent's start"),
    BLOCK_PROMPT("Block a prompt"),
    BLOCK_STOP("Block a stop, or give context there"),
    BLOCK_SUBAGENT_STOP("Block a subagent's stop"),
    END_TURN("End the turn"),
    SYSTEM_MESSAGE("Show the user a message"),
    TOOL_OUTPUT("Reports a tool's output"),
    MCP_SERVER_NAME("Reports an MCP tool's server"),
    LOOP_COUNTER("Counts blocked stops"),
    EFFORT("Reports the effort level"),
    USAGE("Reports token usage"),
    THOUGHTS("Reports the model's thoughts"),
    SHELL_EVENT("Has an event of its own for the shell"),
    SESSION_ENVIRONMENT("A start hook can set variables"),
    FAILS_CLOSED("Refuses a call if the hook command crashes"),
    CHAINS_CHANGES("An entry sees the change made by the one before"),
    EXEC_FORM("Takes a command as a list of arguments"),
    HTTP("Posts to a loopback URL with no further setup"),
    IMPORTS_IN_CLAUDE_MD("Follows import lines in CLAUDE.md"),
    RUNS_CLAUDE_HOOKS("Also runs Claude Code's entries");

    private final String label;

    Capability(String label) {
        this.label = label;
    }

    public String getLabel() {
        return label;
    }

    /** Returns the capability required to add context at {@code event}; empty if only Claude Code can. */
    static Optional<Capability> forContextAt(String event) {
        return Optional.ofNullable(
                switch (event) {
                    case EventType.SESSION_START -> CONTEXT_AT_START;
                    case EventType.USER_PROMPT_SUBMIT -> CONTEXT_WITH_PROMPT;
                    case EventType.PRE_TOOL_USE -> CONTEXT_BEFORE_TOOL;
                    case EventType.POST_TOOL_USE -> CONTEXT_AFTER_TOOL;
                    case EventType.POST_TOOL_USE_FAILURE -> CONTEXT_AFTER_FAILURE;
                    case EventType.SUBAGENT_START -> CONTEXT_FOR_SUBAGENT;
                    default -> null;
                });
    }

    /** Returns the capability required to deny or block {@code event}; empty if only Claude Code can. */
    static Optional<Capability> forBlocking(String event) {
        return Optional.ofNullable(
                switch (event) {
                    case EventType.PRE_TOOL_USE -> DENY;
                    case EventType.PERMISSION_REQUEST -> ANSWER_PERMISSION;
                    case EventType.USER_PROMPT_SUBMIT -> BLOCK_PROMPT;
                    case EventType.STOP -> BLOCK_STOP;
                    case EventType.SUBAGENT_STOP -> BLOCK_SUBAGENT_STOP;
                    default -> null;
                });
    }
}
