package dev.hookbeans.wiring;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.wiring.internal.HookConfigEditor;
import dev.hookbeans.wiring.internal.HookEntryEditor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An installation target: one scope of one agent, for one project.
 *
 * @param scope replaced by the nearest scope that the agent supports
 * @param otherFile a file in the agent's format to use instead of the scope's default file
 */
public record Target(
        AgentProfile agent,
        Scope scope,
        Path project,
        @Nullable Path otherFile) {

    /** The agent name that selects every agent that is {@linkplain #isPresent present}. */
    public static final String ALL = "all";

    public Target {
        scope = AgentAdapter.of(agent).resolveScope(scope);
    }

    public Target(AgentProfile agent, Scope scope, Path project) {
        this(agent, scope, project, null);
    }

    /**
     * One target for each of the named agents.
     *
     * @throws IllegalArgumentException if a name is unknown, or {@link #ALL} finds no agent
     */
    public static List<Target> of(List<String> agents, Scope scope, Path project, UserEnvironment environment) {
        List<Target> targets = agents.stream()
                .flatMap(name -> name.equalsIgnoreCase(ALL)
                        ? AgentAdapter.all().stream().filter(agent -> isPresent(agent, project, environment))
                        : Stream.of(AgentAdapter.named(name)))
                .distinct()
                .map(agent -> new Target(agent, scope, project))
                .toList();
        if (targets.isEmpty()) {
            throw new IllegalArgumentException("No agent has a directory in " + environment.home() + " or " + project
                    + ". Start the agent once, or name it with --agent.");
        }
        return targets;
    }

    /** Whether the agent has a directory of its own for this user or in this project. */
    public static boolean isPresent(AgentProfile agent, Path project, UserEnvironment environment) {
        return Files.isDirectory(AgentAdapter.of(agent).getUserDirectory(environment))
                || Files.isDirectory(AgentAdapter.of(agent)
                        .getConfigFile(Scope.PROJECT, project, environment)
                        .resolveSibling(""));
    }

    public Path file(UserEnvironment environment) {
        return otherFile != null ? otherFile : AgentAdapter.of(agent).getConfigFile(scope, project, environment);
    }

    /** The local settings of the repository's root or main checkout, which Claude Code reads in this project too. */
    public Optional<Target> findInherited(UserEnvironment environment) {
        if (scope != Scope.LOCAL || otherFile != null) {
            return Optional.empty();
        }
        FileView disk = FileView.disk();
        return GitRepositories.findLocalSettingsRoot(
                        disk.toRealPath(project), disk.toRealPath(environment.home()), environment.os(), _ -> {})
                .map(root -> withFile(AgentAdapter.of(agent).getConfigFile(scope, root, environment)));
    }

    public Target withFile(Path file) {
        return new Target(agent, scope, project, file);
    }

    /** Returns all hook entries in the file. Throws a {@link DocumentException} if it cannot be read. */
    public List<InstalledHookEntries.Entry> hooks(UserEnvironment environment) {
        JsonNode events = HookConfigEditor.read(new HookConfigFile(
                        file(environment), AgentAdapter.of(agent).getConfigFormat()))
                .at(AgentAdapter.of(agent).getConfigFormat().eventsPointer());
        return events.propertyStream()
                .filter(event -> event.getValue().isArray())
                .flatMap(event -> IntStream.range(0, event.getValue().size())
                        .boxed()
                        .flatMap(index -> HookEntryEditor.listHooksInItem(
                                event.getKey(), index, event.getValue().get(index))))
                .toList();
    }

    /** Whether the file is meant to be committed, and so must not contain machine-specific values. */
    public boolean isShared() {
        return scope == Scope.PROJECT;
    }
}
