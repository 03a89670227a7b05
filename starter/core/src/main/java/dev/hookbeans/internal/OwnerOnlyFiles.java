package dev.hookbeans.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Writes Hookbeans' state files with owner-only permissions. A user's files are changed through an edit plan instead.
 */
public final class OwnerOnlyFiles {

    private OwnerOnlyFiles() {}

    /** Creates the directory and its missing parents, and returns it. */
    public static Path createDirectory(Path directory) {
        try {
            if (Files.isDirectory(directory)) {
                return directory;
            }
            if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
                return Files.createDirectories(directory, ownerOnly);
            }
            return Files.createDirectories(directory);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot create " + directory + ": " + e, e);
        }
    }

    /** Replaces {@code file} atomically. */
    public static void write(Path file, String text) {
        try {
            Path temporaryFile = Files.createTempFile(createDirectory(file.resolveSibling("")), ".", ".tmp");
            try {
                Files.writeString(temporaryFile, text);
                Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporaryFile);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
        }
    }

    /** Deletes {@code path} recursively, if it exists. Symbolic links are not followed. */
    public static void delete(Path path) {
        if (Files.notExists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete " + path + ": " + e, e);
        }
    }
}
