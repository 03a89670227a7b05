package dev.hookbeans.event;

import java.util.Optional;
import java.util.stream.Stream;

/** An agent-independent event category: an event name and, for most tool events, a tool matcher. */
public enum EventKind {
    SESSION_START(EventType.SESSION_START, ""),
    SESSION_END(EventType.SESSION_END, ""),
    PROMPT(EventType.USER_PROMPT_SUBMIT, ""),
    BEFORE_SHELL(EventType.PRE_TOOL_USE, "Bash"),
    AFTER_SHELL(EventType.POST_TOOL_USE, "Bash"),
    BEFORE_READ(EventType.PRE_TOOL_USE, "Read"),
    AFTER_READ(EventType.POST_TOOL_USE, "Read"),
    /** Any change to a file's text; {@link dev.hookbeans.event.tool.FileChangeInput} binds each of them. */
    BEFORE_EDIT(EventType.PRE_TOOL_USE, "Write|Edit"),
    AFTER_EDIT(EventType.POST_TOOL_USE, "Write|Edit"),
    BEFORE_MCP(EventType.PRE_TOOL_USE, "^mcp__"),
    AFTER_MCP(EventType.POST_TOOL_USE, "^mcp__"),
    /** Every tool, those of the kinds above included. */
    BEFORE_TOOL(EventType.PRE_TOOL_USE, ""),
    AFTER_TOOL(EventType.POST_TOOL_USE, ""),
    TOOL_FAILURE(EventType.POST_TOOL_USE_FAILURE, ""),
    SUBAGENT_START(EventType.SUBAGENT_START, ""),
    SUBAGENT_STOP(EventType.SUBAGENT_STOP, ""),
    STOP(EventType.STOP, ""),
    BEFORE_COMPACT(EventType.PRE_COMPACT, ""),
    AFTER_RESPONSE(EventType.MESSAGE_DISPLAY, ""),
    /** The model's reasoning. Only Cursor sends it; it arrives as an {@link UnknownEvent}. */
    AFTER_THOUGHT("AgentThought", "");

    private final String event;
    private final String matcher;

    EventKind(String event, String matcher) {
        this.event = event;
        this.matcher = matcher;
    }

    /** Returns the most specific kind that matches {@code event}, if any. */
    public static Optional<EventKind> of(HookEvent event) {
        return Stream.of(values()).filter(kind -> kind.matches(event)).findFirst();
    }

    /** The event's name in Claude Code. */
    public String event() {
        return event;
    }

    public String matcher() {
        return matcher;
    }

    public boolean matches(HookEvent hookEvent) {
        return hookEvent.eventName().equals(event)
                && (!(hookEvent instanceof ToolEvent tool)
                        || Matcher.of(matcher).matches(tool.toolName()));
    }
}
