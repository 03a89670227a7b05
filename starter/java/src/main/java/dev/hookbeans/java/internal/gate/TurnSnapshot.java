package dev.hookbeans.java.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.Limits;
import dev.hookbeans.git.ProjectFiles;
import dev.hookbeans.git.TurnChanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The build inputs that differed from the last commit when a turn started, by path relative to the build's root.
 *
 * @param contents the bytes of each file, as ISO-8859-1 text
 * @param deletedPaths the committed files that were missing
 */
record TurnSnapshot(Map<String, String> contents, Set<String> deletedPaths) {

    static final TurnSnapshot EMPTY = new TurnSnapshot(Map.of(), Set.of());

    static TurnSnapshot capture(Path root, TurnChanges changes) throws IOException {
        TurnSnapshot snapshot = new TurnSnapshot(new HashMap<>(), new HashSet<>());
        long remainingBytes = Limits.GATE_SNAPSHOT_BYTES;
        for (Path file : changes.uncommittedFiles()) {
            String path = root.relativize(file).toString();
            long byteCount = path.length() + file.toFile().length();
            if (byteCount > remainingBytes || !BuildSelection.isBuildInput(root.relativize(file))) {
                continue;
            }
            remainingBytes -= byteCount;
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                snapshot.contents.put(path, Files.readString(file, ISO_8859_1));
            } else if (Files.notExists(file)) {
                snapshot.deletedPaths.add(path);
            }
        }
        return snapshot;
    }

    /** Returns the build inputs that the turn created, modified or deleted. */
    List<Path> listChangedInputs(Path root, TurnChanges changes) {
        Stream<Path> deleted = changes.deletedFiles().stream()
                .filter(file -> !deletedPaths.contains(root.relativize(file).toString()));
        // Git does not list an untracked file that was deleted, or a modified one that was restored.
        Set<Path> uncommitted = Set.copyOf(changes.uncommittedFiles());
        Stream<Path> reverted = Stream.concat(contents.keySet().stream(), deletedPaths.stream())
                .map(root::resolve)
                .filter(file -> !uncommitted.contains(file) && differsFromSnapshot(root, file));
        Stream<Path> modified = changes.modifiedFiles().stream().filter(file -> differsFromSnapshot(root, file));
        return Stream.concat(modified, Stream.concat(deleted, reverted))
                .filter(file -> BuildSelection.isBuildInput(root.relativize(file)))
                .distinct()
                .toList();
    }

    private boolean differsFromSnapshot(Path root, Path file) {
        String path = root.relativize(file).toString();
        try {
            return !contents.containsKey(path)
                    || !Files.readString(file, ISO_8859_1).equals(contents.get(path));
        } catch (IOException _) {
            return true;
        }
    }

    /** Returns the content of {@code file} at the start of the turn, or empty if it did not exist. */
    private Optional<byte[]> readContent(Path root, Path file, TurnChanges changes) {
        String path = root.relativize(file).toString();
        if (deletedPaths.contains(path)) {
            return Optional.empty();
        }
        return Optional.ofNullable(contents.get(path))
                .map(text -> text.getBytes(ISO_8859_1))
                .or(() -> changes.readBaseContent(file).map(text -> text.getBytes(UTF_8)));
    }

    /** Copies the project to {@code target}, with its build inputs as they were at the start of the turn. */
    void restoreTo(Path target, Path root, TurnChanges changes) throws IOException {
        for (Path file : ProjectFiles.list(root)) {
            if (Files.isRegularFile(file)) {
                Files.copy(file, createTarget(target, root, file), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        for (Path file : listChangedInputs(root, changes)) {
            Path copy = createTarget(target, root, file);
            Files.deleteIfExists(copy);
            Optional<byte[]> content = readContent(root, file, changes);
            if (content.isPresent()) {
                Files.write(copy, content.get());
            }
        }
    }

    private static Path createTarget(Path target, Path root, Path file) throws IOException {
        Path copy = target.resolve(root.relativize(file));
        Files.createDirectories(copy.resolveSibling(""));
        return copy;
    }
}
