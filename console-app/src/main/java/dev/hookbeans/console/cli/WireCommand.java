package dev.hookbeans.console.cli;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hookbeans wire}: installs or removes an arbitrary command as a hook. */
@Command(
        name = "wire",
        mixinStandardHelpOptions = true,
        description = "Installs any command as a hook in any agent, or removes it. Other bytes of the file stay.",
        footer = {"", "Example: hookbeans wire --agent all --marker audit --hook PreToolUse:Bash -- /opt/audit --json"})
final class WireCommand implements Callable<Integer> {

    /** The JSON output for one target. */
    record InstallResult(
            String agent,
            Path file,
            boolean changed,
            @Nullable String text,
            List<String> obstacles) {}

    @Mixin
    SharedOptions shared = new SharedOptions();

    @Option(names = "--agent", paramLabel = "NAME", description = "May be repeated, or all. Default: claude.")
    List<String> agents = List.of("claude");

    @Option(
            names = "--scope",
            paramLabel = "local|project|user",
            description = "Default: local, or the nearest that the agent has.")
    Scope scope = Scope.LOCAL;

    @Option(names = "--project", paramLabel = "DIR", description = "Default: the current directory.")
    Path project = Path.of("");

    @Option(names = "--config", paramLabel = "FILE", description = "Edit this file instead of the scope's own.")
    @Nullable
    Path config;

    @Option(
            names = "--marker",
            required = true,
            paramLabel = "WORDS",
            description =
                    "Words of the command that no other hook has. They identify the entries to replace or remove.")
    String marker = "";

    @Option(
            names = "--hook",
            paramLabel = "EVENT[@SECONDS][:MATCHER]",
            description = "In Claude Code's names. May be repeated. Default: every event of the agent.")
    List<String> hooks = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "For hooks that name none. Default: the agent's.")
    @Nullable
    Integer timeout;

    @Option(names = "--fail-closed", description = "Deny the call if the command fails, where the agent can.")
    boolean failClosed;

    @Option(names = "--command", paramLabel = "LINE", description = "A POSIX command line, instead of an executable.")
    @Nullable
    String posix;

    @Option(names = "--command-windows", paramLabel = "LINE", description = "That line for Win32.")
    @Nullable
    String win32;

    @Option(names = "--command-powershell", paramLabel = "LINE", description = "That line for PowerShell.")
    @Nullable
    String powerShell;

    @Option(names = "--remove", description = "Remove the entries that have the marker.")
    boolean remove;

    @Option(names = "--dry-run", description = "Show the diff, and change nothing.")
    boolean dryRun;

    @Option(names = "--print", description = "Print the whole resulting file, secrets included, and change nothing.")
    boolean print;

    @Parameters(paramLabel = "EXECUTABLE [ARGUMENT]", description = "After --. Quoted for each agent's shell.")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() {
        CommandInstaller installer = new CommandInstaller(marker, shared.getEnvironment());
        List<Target> targets = resolveTargets();
        boolean planOnly = dryRun || print;
        EditPlan plan = planOnly
                ? EditPlan.all(targets.stream()
                        .map(target -> installer.planInstall(target, createEntries(target)))
                        .toList())
                : installer.install(targets, this::createEntries);
        List<InstallResult> results = targets.stream()
                .map(target -> new InstallResult(
                        target.agent().name(),
                        installer.resolveFile(target),
                        installer.files(target).stream().anyMatch(plan.files()::contains),
                        print ? installer.textAfter(plan, target) : null,
                        planOnly ? List.of() : installer.obstacles(target)))
                .toList();
        if (shared.isJsonFormat()) {
            shared.printJson(Map.of("targets", EventCodec.toTree(results)));
        } else if (print) {
            results.forEach(result ->
                    shared.getOut().print((results.size() > 1 ? "==> " + result.file() + "\n" : "") + result.text()));
        } else if (dryRun) {
            shared.getOut().println(plan.isEmpty() ? "Nothing would change." : plan.diff());
        } else {
            plan.files().forEach(file -> shared.getOut().println("Changed " + file));
            results.forEach(this::printResult);
        }
        return HookbeansCommand.OK;
    }

    private void printResult(InstallResult result) {
        if (!result.changed()) {
            shared.getOut().println("Nothing to change in " + result.file());
        }
        result.obstacles().forEach(obstacle -> shared.getOut().println("  ! " + obstacle));
    }

    private List<Target> resolveTargets() {
        Path directory = project.toAbsolutePath().normalize();
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException("There is no directory " + directory + ".");
        }
        List<Target> targets = Target.of(agents, scope, directory, shared.getEnvironment());
        if (config == null) {
            return targets;
        }
        if (targets.size() > 1) {
            throw new IllegalArgumentException("--config is one agent's file. Name that agent alone.");
        }
        return List.of(new Target(
                targets.getFirst().agent(),
                scope,
                directory,
                config.toAbsolutePath().normalize()));
    }

    private List<HookEntry> createEntries(Target target) {
        if (remove) {
            return List.of();
        }
        // A WorktreeCreate hook replaces the agent's built-in behaviour, so it must be requested explicitly.
        List<String> hookSpecs = hooks.isEmpty()
                ? AgentAdapter.of(target.agent()).getEvents().stream()
                        .filter(event -> !event.startsWith("Worktree"))
                        .toList()
                : hooks;
        return hookSpecs.stream().map(hook -> parseEntry(hook, target.agent())).toList();
    }

    private HookEntry parseEntry(String hook, AgentProfile agent) {
        var matcher = Pattern.compile("(\\w+)(?:@(\\d{1,6}))?(?::(.*))?").matcher(hook);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    "'" + hook + "' is not EVENT[@SECONDS][:MATCHER], as PreToolUse@30:Bash is.");
        }
        if (!AgentAdapter.of(agent)
                .getEvents()
                .contains(matcher.group(1))) { // An unknown name is more likely a typo than a new event.
            throw AgentAdapter.of(agent).createUnsupportedEventException(matcher.group(1));
        }
        Integer seconds = matcher.group(2) == null ? timeout : Integer.valueOf(matcher.group(2));
        return new HookEntry(
                matcher.group(1),
                Matcher.of(matcher.group(3)),
                createCommandLines(),
                seconds == null ? null : Duration.ofSeconds(seconds),
                failClosed && EventType.GUARDED.contains(matcher.group(1)));
    }

    private CommandLines createCommandLines() {
        if (posix != null && words.isEmpty()) {
            return CommandLines.raw(posix, win32, powerShell);
        }
        if (words.isEmpty() || posix != null || win32 != null || powerShell != null) {
            throw new IllegalArgumentException(
                    "Specify either an executable after --, or --command with any of its Windows forms.");
        }
        return CommandLines.of(words.getFirst(), words.subList(1, words.size()));
    }
}
