package dev.hookbeans.internal;

import dev.hookbeans.UserEnvironment.OperatingSystem;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Finds checkouts and their worktrees without running git.
 *
 * @see <a href="https://git-scm.com/docs/gitrepository-layout">The repository layout</a>
 */
public final class GitRepositories {

    private static final int MAX_POINTER_BYTES = 8192;

    /**
     * One working tree.
     *
     * @param commonDirectory the real path of the git directory that all worktrees of the repository share
     * @param mainRoot the main checkout of a linked worktree (the git directory, if that is bare); otherwise {@code root}
     */
    public record Checkout(Path root, Path commonDirectory, Path mainRoot) {

        /** Maps a path in this checkout to the same relative path under {@code otherRoot}. */
        public Path mapTo(Path otherRoot, Path path) {
            return otherRoot.resolve(root.relativize(path));
        }

        /** The main checkout, then each linked worktree that still exists. */
        public List<Path> listWorktrees() {
            List<Path> roots = new ArrayList<>(List.of(mainRoot));
            File[] entries = commonDirectory.resolve("worktrees").toFile().listFiles();
            for (File entry : Objects.requireNonNullElse(entries, new File[0])) {
                findWorktree(entry.toPath())
                        .filter(worktree -> worktree.commonDirectory.equals(commonDirectory))
                        .ifPresent(worktree -> roots.add(worktree.root));
            }
            return roots;
        }

        private boolean isRegisteredWorktree() {
            try {
                return listWorktrees().contains(root.toRealPath());
            } catch (IOException _) {
                return false;
            }
        }
    }

    private GitRepositories() {}

    /** The innermost checkout that contains {@code directory}. */
    public static Optional<Checkout> findCheckout(Path directory) {
        return findCheckout(directory, _ -> {});
    }

    /**
     * Maps a directory in a linked worktree to the main checkout, and returns any other directory unchanged. The
     * repository must list the worktree, since any archive can contain a {@code .git} file.
     */
    public static Path mapToMainCheckout(Path directory) {
        return findCheckout(directory)
                .filter(checkout ->
                        !checkout.mainRoot.equals(checkout.commonDirectory) && checkout.isRegisteredWorktree())
                .map(checkout -> checkout.mapTo(checkout.mainRoot, directory))
                .orElse(directory);
    }

    /**
     * The other directory whose local settings Claude Code reads when it starts in {@code directory}: the repository's
     * root, or a linked worktree's main checkout.
     *
     * @param directory a real path
     * @param home the real path of the home directory
     * @param consulted receives each path that was tested and does not exist, so that a cache can watch it
     */
    public static Optional<Path> findLocalSettingsRoot(
            Path directory, Path home, OperatingSystem os, Consumer<Path> consulted) {
        return os == OperatingSystem.WINDOWS
                ? Optional.empty()
                : findCheckout(directory, consulted)
                        .map(Checkout::mainRoot)
                        .filter(root -> !root.equals(directory) && !root.equals(home));
    }

    /** The name of a directory's entry under {@code projects} in {@code .claude.json}. */
    public static String getProjectKey(Path directory, Consumer<Path> consulted) {
        return findCheckout(directory, consulted)
                .map(Checkout::mainRoot)
                .orElse(directory)
                .toString()
                .replace(File.separatorChar, '/');
    }

    private static Optional<Checkout> findCheckout(Path directory, Consumer<Path> consulted) {
        for (Path candidate = directory; candidate != null; candidate = candidate.getParent()) {
            Path dotGit = candidate.resolve(".git");
            if (Files.exists(dotGit)) {
                return Optional.of(readCheckout(candidate, dotGit));
            }
            consulted.accept(dotGit);
        }
        return Optional.empty();
    }

    private static Checkout readCheckout(Path root, Path dotGit) {
        try {
            Path gitDirectory = Files.isRegularFile(dotGit) ? readPointer(dotGit) : dotGit.toRealPath();
            if (!Files.exists(gitDirectory.resolve("commondir"))) {
                return new Checkout(root, gitDirectory, root);
            }
            Path common = readPointer(gitDirectory.resolve("commondir"));
            return new Checkout(root, common, common.endsWith(".git") ? common.resolveSibling("") : common);
        } catch (IOException | InvalidPathException _) {
            return new Checkout(root, dotGit, root); // A pruned worktree, or a .git file that git did not write.
        }
    }

    private static Optional<Checkout> findWorktree(Path gitDirectory) {
        try {
            return findCheckout(readPointer(gitDirectory.resolve("gitdir")).resolveSibling(""));
        } catch (IOException | InvalidPathException _) {
            return Optional.empty();
        }
    }

    /** The real path that a file such as {@code .git} or {@code commondir} contains, relative to its own directory. */
    private static Path readPointer(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString());
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_POINTER_BYTES), StandardCharsets.UTF_8);
            return file.resolveSibling(text.replaceFirst("^gitdir:", "").strip())
                    .toRealPath();
        }
    }
}
