package dev.hookbeans.shell;

/**
 * The reason that a script's list of commands may be incomplete.
 *
 * @param index where in {@link ShellScript#source()} the analysis stopped
 */
public record ShellProblem(Kind kind, String message, int index) {

    /** The cause of a problem. */
    public enum Kind {
        /** The script, or one nested in it, does not parse. */
        SYNTAX_ERROR,
        /** The script exceeds one of the {@code SHELL_} constants of {@link dev.hookbeans.Limits}. */
        LIMIT_EXCEEDED
    }
}
