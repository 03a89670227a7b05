package dev.hookbeans.doctor.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.INFO;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** Finding types of the checks that compare hooks, plugins and installed entries with the rest of the configuration. */
public enum DoctorFindingType implements FindingType {
    HOOK_MATCHER_INVALID(WARNING, "The matcher is not a valid regular expression, so it matches nothing."),
    HOOK_MATCHER_NEVER_MATCHES(
            WARNING, "The matcher names no known tool or value, or is a file pattern or a permission rule."),
    HOOK_MATCHER_IGNORED(WARNING, "The event has no matchers, so the hook runs every time."),
    HOOK_CONDITION_NEVER_HOLDS(
            WARNING, "The `if` is not one permission rule, contradicts the matcher, or is on an event without a tool."),
    HOOK_TYPE_SKIPPED(WARNING, "The event skips handlers of this type, as SessionStart skips HTTP."),
    HOOK_HTTP_PROXIED(WARNING, "A proxy captures the requests of a hook on loopback."),
    HOOK_HTTP_VARIABLE_EMPTY(WARNING, "A variable in an HTTP hook's URL or headers is not expanded."),
    HOOK_OPTION_IGNORED(WARNING, "`async`, `once` or `onFailure` has no effect here."),
    HOOK_TIMEOUT_LONG(INFO, "The timeout looks like milliseconds, but is seconds."),
    HOOK_REPEATED(INFO, "The same handler is listed twice, and runs once."),
    HOOK_REWRITES_PAST_GUARD(WARNING, "Another program rewrites tool input that a Hookbeans guard never sees."),
    COMPONENT_TOOL_UNKNOWN(WARNING, "A skill, command or agent lists a tool that does not exist."),
    COMPONENT_REFERENCE_UNKNOWN(WARNING, "A skill or agent names a skill or agent that does not exist."),
    COMPONENT_LINK_BROKEN(WARNING, "A skill links to a file that does not exist."),
    DESCRIPTION_TRUNCATED(WARNING, "The model sees only the beginning of a skill's description."),
    AGENT_HOOKS_UNREADABLE(ERROR, "Another agent's hook file does not parse, or has a shape that the agent ignores."),
    AGENT_HOOK_NEVER_FIRES(WARNING, "Another agent's hook has an event or tool name that the agent does not use."),
    PROJECT_FILE_MISPLACED(WARNING, "Hooks or MCP servers are in a file that Claude Code does not read."),
    PROJECT_SETTINGS_NOT_INHERITED(
            WARNING, "The repository's settings do not apply to a session started in this subdirectory."),
    PROJECT_LOCAL_SETTINGS_EXPOSED(WARNING, "Git tracks the local settings file, or does not ignore it."),
    INSTALL_MISSING(WARNING, "A plugin is switched on, but is not installed or its directory is missing."),
    INSTALL_MARKETPLACE_UNKNOWN(INFO, "A plugin is switched on whose marketplace this machine has not added."),
    INSTALL_DEPENDENCY_MISSING(ERROR, "A plugin does not load, because one that it depends on is not switched on."),
    INSTALL_DELISTED(WARNING, "An installed plugin does not load, because its marketplace no longer lists it."),
    INSTALL_STALE(WARNING, "The installed copy differs from the source, and sessions read the copy."),
    WIRING_ORPHANED(WARNING, "An entry calls a Hookbeans application that is not installed on this machine."),
    WIRING_OUT_OF_STEP(ERROR, "An application's entries no longer match its hook beans."),
    WIRING_OBSTRUCTED(WARNING, "An application is wired but off, failing to start, or blocked by the agent."),
    WIRING_LIMITED(INFO, "An agent cannot serve a hook in full, or does not trust the directory yet."),
    WIRING_ABSENT(WARNING, "The application has hook beans, and no agent calls it in this project."),
    CHECK_FAILED(ERROR, "A check threw an exception, so its findings are missing.");

    private final Severity severity;
    private final String summary;

    DoctorFindingType(Severity severity, String summary) {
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
