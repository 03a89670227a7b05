package dev.hookbeans.dispatch;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.GitRepositories;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the project root of an event. {@code CLAUDE_PROJECT_DIR} is the session's initial directory, even after the
 * agent enters a worktree.
 */
final class ProjectRootResolver {

    private ProjectRootResolver() {}

    static Path resolveRoot(Path cwd, UserEnvironment environment) {
        Optional<Path> initial = environment.folder("CLAUDE_PROJECT_DIR");
        if (initial.isPresent()) {
            return initial.get().equals(cwd)
                    ? cwd
                    : mapToWorktree(cwd, initial.get()).orElse(initial.get());
        }
        Optional<Path> home = environment.folder("HOME");
        return findNearestAncestor(
                        cwd,
                        directory -> isCheckout(directory)
                                || (hasChild(directory, ".claude") && !home.equals(Optional.of(directory))))
                .orElse(cwd);
    }

    /**
     * Maps {@code project} to the worktree that contains {@code cwd}, if that is another worktree of the same
     * repository.
     */
    private static Optional<Path> mapToWorktree(Path cwd, Path project) {
        return GitRepositories.findCheckout(project)
                .flatMap(initial -> GitRepositories.findCheckout(cwd)
                        .filter(current -> !current.root().equals(initial.root())
                                && current.commonDirectory().equals(initial.commonDirectory()))
                        .map(current -> initial.mapTo(current.root(), project)));
    }

    private static Optional<Path> findNearestAncestor(Path start, Predicate<Path> test) {
        return Stream.iterate(start, directory -> directory != null, Path::getParent)
                .filter(test)
                .findFirst();
    }

    private static boolean isCheckout(Path directory) {
        return hasChild(directory, ".git");
    }

    private static boolean hasChild(Path directory, String name) {
        return Files.exists(directory.resolve(name));
    }
}
