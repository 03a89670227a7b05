package dev.hookbeans.install.internal.protection;

import dev.hookbeans.shell.FileAccess;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * A write or a deletion.
 *
 * @param path the statically known part of the path
 * @param affects whether the change replaces or removes a file or directory
 * @param within whether the change is in a directory
 */
record FileChange(Path path, Predicate<Path> affects, Predicate<Path> within) {

    static FileChange of(Path file) {
        return new FileChange(file, file::equals, file::startsWith);
    }

    static FileChange of(FileAccess access, Path knownPath) {
        // A recursive write in a distant ancestor, such as `chmod -R u+w .`, does not target the file.
        return new FileChange(
                knownPath,
                file -> access.affects(file)
                        && (access.kind() == FileAccess.Kind.DELETE
                                || file.getNameCount()
                                                - access.path().orElseThrow().getNameCount()
                                        <= 1),
                access::isWithin);
    }
}
