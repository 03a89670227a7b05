package dev.hookbeans.agent;

import dev.hookbeans.agent.internal.ShellQuoting;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command, quoted for each shell. The installer writes the forms that the agent's configuration supports.
 *
 * @param words the executable and its arguments, for agents that need no shell; empty for a {@link #raw} command
 */
public record CommandLines(
        String posix, @Nullable String win32, @Nullable String powerShell, List<String> words) {

    public CommandLines {
        if (posix.isBlank()) {
            throw new IllegalArgumentException("posix command line must not be blank");
        }
        words = List.copyOf(words);
    }

    /** Quotes an executable and its arguments for every shell. */
    public static CommandLines of(String executable, List<String> arguments) {
        if (executable.isBlank()) {
            throw new IllegalArgumentException("executable must not be blank");
        }
        List<String> words =
                Stream.concat(Stream.of(executable), arguments.stream()).toList();
        return new CommandLines(
                ShellQuoting.POSIX.formatCommandLine(words),
                ShellQuoting.WIN32.formatCommandLine(words),
                ShellQuoting.POWERSHELL.formatCommandLine(words),
                words);
    }

    /** Uses the given command lines verbatim. A null Windows form falls back to {@code posix}. */
    public static CommandLines raw(String posix, @Nullable String win32, @Nullable String powerShell) {
        return new CommandLines(posix, win32, powerShell, List.of());
    }

    /**
     * Returns a copy without {@link #words}, for a file that is also read by an agent that requires a shell command.
     */
    public CommandLines inShellForm() {
        return raw(posix, win32, powerShell);
    }
}
