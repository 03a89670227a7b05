package dev.hookbeans.dispatch;

import dev.hookbeans.event.EventMetadata;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreSkillShellCommand;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Routes the shell commands that are not Bash tool calls, Monitor's and a skill's, to the hooks on Bash.
 *
 * <p>Claude Code itself sends a Monitor call as a Bash call to an entry that matches Bash only, but ignores that
 * entry's rewrite, and sends the call again to any entry that matches Monitor. So an entry that matches Bash always
 * matches Monitor too, and the same rule is applied here to each hook.
 */
final class ShellCallRouting {

    static final String BASH = "Bash";

    /** Matches the shell tools. Monitor is routed as Bash instead, which excludes its calls without a command. */
    static final Matcher SHELL_TOOLS = Matcher.of("Bash|PowerShell");

    private static final String MONITOR = "Monitor";
    private static final String POWERSHELL = "PowerShell";

    /** The events that precede a tool call. Afterwards, Monitor has a task id where a Bash hook expects output. */
    private static final Set<String> EVENTS_BEFORE_CALL =
            Set.of(EventType.PRE_TOOL_USE, EventType.PERMISSION_REQUEST, EventType.PERMISSION_DENIED);

    private ShellCallRouting() {}

    /** The events that the agent must send for {@code hook}. */
    static List<String> getEvents(Hook hook) {
        String event = hook.event().name();
        return event.equals(EventType.PRE_TOOL_USE)
                        && (hook.matcher().matches(BASH) || hook.matcher().matches(POWERSHELL))
                ? List.of(event, EventType.PRE_SKILL_SHELL_COMMAND)
                : List.of(event);
    }

    /** The matcher that the agent must apply for {@code hook} on {@code event}, one of {@link #getEvents}. */
    static Matcher getMatcher(Hook hook, String event) {
        if (event.equals(EventType.PRE_SKILL_SHELL_COMMAND)) {
            return Matcher.ALL;
        }
        return EVENTS_BEFORE_CALL.contains(event) && matchesBashOnly(hook.matcher())
                ? Matcher.anyOf(List.of(hook.matcher(), Matcher.of(MONITOR)))
                : hook.matcher();
    }

    /**
     * Whether {@code payload} is a Monitor call that runs a shell command, as opposed to one that opens a WebSocket.
     */
    static boolean isMonitorCommand(String event, JsonNode payload) {
        return EVENTS_BEFORE_CALL.contains(event)
                && payload.path("tool_name").asString("").equals(MONITOR)
                && payload.path("tool_input").hasNonNull("command");
    }

    /** Converts {@code call} to the form that a hook declared with {@code event} and {@code matcher} expects. */
    static HookCall adaptCall(HookCall call, EventType event, Matcher matcher) {
        HookEvent received = call.event();
        EventMetadata metadata = received.envelope();
        if (received instanceof PreSkillShellCommand && event.name().equals(EventType.PRE_TOOL_USE)) {
            return call.withEvent(metadata.with("hook_event_name", StringNode.valueOf(event.name()))
                    .toEvent());
        }
        if (isMonitorCommand(received.eventName(), metadata.json()) && matchesBashOnly(matcher)) {
            return call.withEvent(
                    metadata.with("tool_name", StringNode.valueOf(BASH)).toEvent());
        }
        return call;
    }

    private static boolean matchesBashOnly(Matcher matcher) {
        return matcher.matches(BASH) && !matcher.matches(MONITOR);
    }
}
