package dev.hookbeans.plugin.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for the commands of hooks, monitors and servers. */
public enum ScriptFindingType implements FindingType {
    SCRIPT_MISSING(ERROR, "The command names a script that does not exist."),
    SCRIPT_NOT_EXECUTABLE(ERROR, "The command runs a script that lacks execute permission."),
    SCRIPT_CRLF(ERROR, "A script's first line ends in a carriage return, so its interpreter is not found."),
    SCRIPT_PROGRAM_MISSING(
            ERROR,
            "The program or interpreter is not on the PATH. A warning in a plugin, or if the hook ignores the failure."),
    SCRIPT_PATH_UNQUOTED(WARNING, "A directory variable is outside quotes, so a space in the path breaks the command."),
    SCRIPT_PATH_RELATIVE(WARNING, "A script is named relative to the working directory, which changes."),
    SCRIPT_PATH_BACKSLASH(WARNING, "A path has backslashes, which the shell removes."),
    SCRIPT_PATH_OUTSIDE(
            WARNING, "A plugin's command references a path outside the plugin, which is not installed with it."),
    SCRIPT_COMMAND_UNSPLIT(ERROR, "A server, or a hook with `args`, has a whole command line in `command`."),
    SCRIPT_VARIABLE_UNSET(WARNING, "A hook reads a variable that Claude Code does not set or expand for it."),
    SCRIPT_VARIABLE_NOT_EXPANDED(ERROR, "A variable in a script's path is not expanded in that context.");

    private final Severity severity;
    private final String summary;

    ScriptFindingType(Severity severity, String summary) {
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
