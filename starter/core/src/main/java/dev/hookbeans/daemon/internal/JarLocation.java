package dev.hookbeans.daemon.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a jar comes from: a Maven or Gradle module, an exported plugin, or a plain directory. */
record JarLocation(Path jar) {

    Path getDirectory() {
        return getParent(jar);
    }

    boolean isBuildOutput() {
        return getDirectory().endsWith("target") || getDirectory().endsWith(Path.of("build", "libs"));
    }

    boolean isPlugin() {
        return getDirectory().endsWith("hookbeans") && Files.exists(jar.resolveSibling("setup"));
    }

    /** Returns the directory that is unchanged by a clean build, a version change and a plugin update. */
    Path getRoot() {
        Path parent = getParent(getDirectory());
        if (isBuildOutput()) {
            return getDirectory().endsWith("target") ? parent : getParent(parent);
        }
        // Claude Code stores each version of a plugin in cache/MARKETPLACE/PLUGIN/VERSION.
        return isPlugin() && getParent(getParent(getParent(parent))).endsWith("cache")
                ? getParent(parent)
                : getDirectory();
    }

    /** Whether the location exists. A module exists even without its jar, because it may have been cleaned. */
    boolean exists() {
        return Files.exists(isBuildOutput() ? getRoot() : jar);
    }

    boolean hasSameRoot(JarLocation other) {
        try {
            return Files.isSameFile(getRoot(), other.getRoot());
        } catch (IOException _) {
            return false;
        }
    }

    /**
     * Returns a file system key that is stable when the root is renamed, and differs for a copy or a clone. Empty if
     * the root is missing.
     */
    String readRootKey() {
        return readKey(getRoot());
    }

    /**
     * Finds a module that was renamed or moved, beside its former path or in {@code project}. Only the directory with
     * {@code rootKey} qualifies, so that no other repository gets its code run by declaring the same coordinates.
     */
    Optional<JarLocation> findMoved(String rootKey, @Nullable Path project) {
        if (exists() || !isBuildOutput() || rootKey.isEmpty()) {
            return Optional.empty();
        }
        Path root = getRoot();
        List<Path> bases = new ArrayList<>(Stream.ofNullable(project).toList());
        Stream.iterate(root, Objects::nonNull, Path::getParent)
                .filter(Files::isDirectory)
                .findFirst()
                .ifPresent(ancestor -> bases.addAll(listDirectory(ancestor)));
        int nameCount = root.getNameCount();
        return bases.stream()
                .filter(Files::isDirectory)
                .flatMap(base -> Stream.concat(
                        Stream.of(base),
                        IntStream.range(0, nameCount).mapToObj(index -> base.resolve(root.subpath(index, nameCount)))))
                .filter(candidate -> readKey(candidate).equals(rootKey))
                .findFirst()
                .map(moved -> new JarLocation(moved.resolve(root.relativize(jar))));
    }

    /**
     * Lists the other archives beside the jar, but only in a build output directory, never in one such as Downloads.
     */
    List<Path> listSiblings() {
        return isBuildOutput()
                ? listDirectory(getDirectory()).stream()
                        .filter(file -> !file.equals(jar) && ("" + file.getFileName()).matches(".*\\.[jw]ar"))
                        .toList()
                : List.of();
    }

    private static List<Path> listDirectory(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    /**
     * Returns the file system key of {@code directory}. It includes the creation time, because a new directory may
     * reuse the inode of a deleted one.
     */
    private static String readKey(Path directory) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(directory, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.creationTime();
        } catch (IOException _) {
            return "";
        }
    }

    private static Path getParent(Path path) {
        return Objects.requireNonNullElse(path.toAbsolutePath().getParent(), path);
    }
}
