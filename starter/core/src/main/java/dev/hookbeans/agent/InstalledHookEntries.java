package dev.hookbeans.agent;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.SymbolicLinks;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * The hook entries in one file, with the context needed to check whether the agent will run them.
 *
 * @param reader parses a JSON, YAML or TOML file; returns an empty node for a missing file
 */
public record InstalledHookEntries(
        Scope scope,
        Path file,
        List<Entry> entries,
        Path project,
        UserEnvironment environment,
        Function<Path, JsonNode> reader) {

    /**
     * One hook and its position in an event's list.
     *
     * @param item the list element: the hook's matcher group, or the hook itself
     * @param position the index of the hook in its group; -1 without a group
     */
    public record Entry(String nativeEvent, int index, JsonNode item, int position, JsonNode hook) {}

    public JsonNode readConfig(Path path) {
        return reader.apply(path);
    }

    /** Returns the innermost of the given directories that contains the project. */
    public Optional<String> findInnermostAncestor(Collection<String> directories) {
        return findInnermostAncestor(directories, project);
    }

    public static Optional<String> findInnermostAncestor(Collection<String> directories, Path directory) {
        Path realDirectory = SymbolicLinks.resolveIfExists(directory);
        return directories.stream()
                .filter(candidate -> !candidate.isEmpty()
                        && realDirectory.startsWith(SymbolicLinks.resolveIfExists(Path.of(candidate))))
                .max(Comparator.comparingInt(String::length));
    }

    public boolean hasVariable(String variable, String value) {
        return value.equals(environment.variables().get(variable));
    }
}
