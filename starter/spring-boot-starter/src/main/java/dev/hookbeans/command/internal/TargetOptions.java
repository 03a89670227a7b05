package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that select the targets of {@code install} and {@code uninstall}. */
final class TargetOptions {

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "claude (the default), codex, copilot, cursor, droid, gemini, hermes, pi, qwen, or all"
                    + " for those that are present. May be repeated.")
    List<String> agents = List.of("claude");

    @Option(
            names = "--scope",
            paramLabel = "local|project|user",
            description = "Default: local, or the nearest that the agent has.")
    Scope scope = Scope.LOCAL;

    @Option(names = "--project", paramLabel = "DIR", description = "Default: the current directory.")
    Path project = Path.of("");

    @Option(names = "--dry-run", description = "Show the diff, and change nothing.")
    boolean dryRun;

    List<Target> resolveTargets(UserEnvironment environment) {
        return Target.of(agents, scope, requireDirectory(project), environment);
    }

    static Path requireDirectory(Path project) {
        Path directory = project.toAbsolutePath().normalize();
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException("There is no directory " + directory + ".");
        }
        return directory;
    }
}
