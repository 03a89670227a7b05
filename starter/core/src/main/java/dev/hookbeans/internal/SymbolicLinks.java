package dev.hookbeans.internal;

import dev.hookbeans.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Resolves the symbolic links in paths that need not exist. */
public final class SymbolicLinks {

    private SymbolicLinks() {}

    /**
     * Returns the location that a write to {@code path} would change. Unlike {@link Path#toRealPath}, this accepts
     * missing files and dangling links. After {@link Limits#LINKS} links, as in a loop, the result is still a link.
     */
    public static Path resolve(Path path) throws IOException {
        return resolve(path, 0);
    }

    /** Like {@link #resolve(Path)}, but returns {@code path} on an I/O error, such as a concurrent deletion. */
    public static Path resolveQuietly(Path path) {
        try {
            return resolve(path);
        } catch (IOException _) {
            return path;
        }
    }

    /** Returns the real path of an existing file, or {@code path} unchanged if there is none. */
    public static Path resolveIfExists(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path;
        }
    }

    private static Path resolve(Path path, int linkCount) throws IOException {
        if (Files.exists(path)) {
            return path.toRealPath();
        }
        if (linkCount < Limits.LINKS && Files.isSymbolicLink(path)) {
            return resolve(path.resolveSibling(Files.readSymbolicLink(path)), linkCount + 1);
        }
        Path parent = path.getParent();
        return parent == null
                ? path
                : resolve(parent, linkCount).resolve(path.getFileName()).normalize();
    }
}
