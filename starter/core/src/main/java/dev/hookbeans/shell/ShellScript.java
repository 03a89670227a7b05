package dev.hookbeans.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands that a shell script could run. Parsing executes nothing, reads no file, and never throws on bad input:
 * see {@link #problem()}.
 *
 * {@snippet :
 * ShellScript.parse("cd api && sudo git push -f")
 *         .findCommands("git", "push")
 *         .anyMatch(push -> push.hasOption("--force"));
 * }
 */
public final class ShellScript {

    /** The language of a script. */
    public enum Dialect {
        BASH,
        /** Simple commands, pipelines and the blocks that contain them. */
        POWERSHELL
    }

    private final String source;
    private final List<ShellCommand> commands;
    private final @Nullable ShellProblem problem;

    ShellScript(String source, List<ShellCommand> commands, @Nullable ShellProblem problem) {
        this.source = source;
        this.commands = List.copyOf(commands);
        this.problem = problem;
    }

    /** Parses a bash script whose working directory and environment are unknown. */
    public static ShellScript parse(String source) {
        return parse(source, Dialect.BASH, null, Map.of());
    }

    /**
     * Parses a script.
     *
     * @param workingDirectory the absolute directory in which the script starts, or null if it is unknown
     * @param variables the environment variables that are known, such as {@code HOME}; any other is dynamic
     */
    public static ShellScript parse(
            String source, Dialect dialect, @Nullable Path workingDirectory, Map<String, String> variables) {
        return new ScriptEvaluator(source).evaluate(dialect, workingDirectory, variables);
    }

    public String source() {
        return source;
    }

    /**
     * Returns the commands in execution order, those of every branch included. A wrapper such as {@code sudo} is
     * followed by what it runs. A function's commands are listed at each call, and a {@code for} loop's for each word.
     */
    public List<ShellCommand> commands() {
        return commands;
    }

    /** Returns the commands for which {@link ShellCommand#matches} holds. */
    public Stream<ShellCommand> findCommands(String program, String... subcommands) {
        return commands.stream().filter(command -> command.matches(program, subcommands));
    }

    /** Returns the known file accesses of all commands that run on this machine. */
    public Stream<FileAccess> files() {
        return commands.stream().filter(command -> !command.isRemote()).flatMap(command -> command.files().stream());
    }

    /** Returns why {@link #commands()} may be incomplete. The commands found until then are still listed. */
    public Optional<ShellProblem> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public String toString() {
        return source;
    }
}
