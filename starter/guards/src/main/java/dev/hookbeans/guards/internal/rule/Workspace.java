package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.git.GitClient;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.internal.SymbolicLinks;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.shell.ShellCommand;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The directories that rules compare paths with. An instance serves one evaluation, and caches links for that long. */
final class Workspace {

    private final Path projectRoot;
    private final UserEnvironment environment;
    private final Map<Path, Path> realPaths = new HashMap<>();
    private final Map<Path, Path> checkoutRoots = new HashMap<>();
    private final Map<List<Object>, Optional<String>> gitOutputs = new HashMap<>();

    Workspace(Path projectRoot, UserEnvironment environment) {
        this.projectRoot = projectRoot;
        this.environment = environment;
    }

    UserEnvironment getEnvironment() {
        return environment;
    }

    Path getProjectRoot() {
        return resolveLinks(projectRoot);
    }

    Path getHome() {
        return resolveLinks(environment.home());
    }

    /** Returns the root of the project's checkout, or of the project if it has none or the checkout is the home directory. */
    Path getCheckoutRoot() {
        return checkoutRoots.computeIfAbsent(
                getProjectRoot(),
                root -> GitRepositories.findCheckout(root)
                        .map(GitRepositories.Checkout::root)
                        .filter(checkout -> !getHome().startsWith(checkout))
                        .orElse(root));
    }

    Path resolveLinks(Path path) {
        return realPaths.computeIfAbsent(path, SymbolicLinks::resolveQuietly);
    }

    /**
     * Whether {@code realPath} is inside the project. Always false for a session that starts in or above the home
     * directory.
     */
    boolean isInProject(Path realPath) {
        return realPath.startsWith(getCheckoutRoot()) && !getHome().startsWith(getCheckoutRoot());
    }

    /**
     * Whether {@code realPath} is in a temporary directory, excluding the entry that contains the project or the home
     * directory.
     */
    boolean isTemporary(Path realPath) {
        return Stream.concat(
                        Stream.of("/tmp", "/var/tmp", "/private/tmp", "/dev/shm")
                                .map(Path::of),
                        Stream.of("TMPDIR", "TEMP", "TMP").flatMap(name -> environment.folder(name).stream()))
                .filter(directory -> directory.isAbsolute() && directory.getParent() != null)
                .map(this::resolveLinks)
                .filter(directory -> realPath.startsWith(directory) && !realPath.equals(directory))
                .map(directory -> directory.resolve(realPath.getName(directory.getNameCount())))
                .anyMatch(entry ->
                        !getProjectRoot().startsWith(entry) && !getHome().startsWith(entry));
    }

    /** Returns whether {@code pattern}, which may have wildcards, names {@code path} or a directory above it. */
    static boolean covers(Path pattern, Path path) {
        return pattern.getNameCount() <= path.getNameCount()
                && IntStream.range(0, pattern.getNameCount())
                        .allMatch(index -> matchesName(
                                pattern.getName(index).toString(),
                                path.getName(index).toString()));
    }

    /**
     * Whether {@code glob} matches the file name {@code name}. Approximates {@code ?} and bracket expressions by
     * {@code *}. As in the shell, no wildcard matches a leading dot.
     */
    static boolean matchesName(String glob, String name) {
        return glob.equals(name)
                || (glob.startsWith(".") == name.startsWith(".")
                        && WildcardMatcher.matches(glob.replaceAll("\\?|\\[[^\\[\\]]++]", "*"), name));
    }

    /** Runs a read-only git query in the directory of {@code command}, and returns its output if it succeeds. */
    Optional<String> readGitOutput(ShellCommand command, String... arguments) {
        return command.isRemote()
                ? Optional.empty()
                : readGitOutput(command.workingDirectory().orElse(projectRoot), arguments);
    }

    Optional<String> readGitOutput(Path directory, String... arguments) {
        return gitOutputs.computeIfAbsent(
                List.of(directory, List.of(arguments)),
                _ -> new GitClient(ProcessRunner.of(directory, environment)).readOutput(arguments));
    }
}
