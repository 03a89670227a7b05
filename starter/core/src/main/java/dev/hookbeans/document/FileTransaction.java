package dev.hookbeans.document;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.SymbolicLinks;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Applies changes to all files or to none. Everything that needs disk space (the new contents, the backup) is written
 * first; only renames follow.
 */
final class FileTransaction {

    /** A change, its target with symbolic links resolved, and the temporary file that will replace the target. */
    private record StagedChange(FileChange change, Path target, Path temporaryFile) {

        /** The path of a hard link to the file that is being replaced. */
        Path getReplacedFileLink() {
            return temporaryFile.resolveSibling(temporaryFile.getFileName() + ".old");
        }
    }

    private static final Pattern TEMPORARY_FILE_NAME =
            Pattern.compile("\\.hookbeans-(\\d{1,18})-[-\\p{XDigit}]{36}(\\.old)?");

    private final List<FileChange> changes;
    private final List<Path> directoriesToPrune;
    private final Map<Path, StagedChange> stagedChanges = new LinkedHashMap<>();
    private final List<Path> createdDirectories = new ArrayList<>();

    FileTransaction(List<FileChange> changes, List<Path> directoriesToPrune) {
        this.changes = changes;
        this.directoriesToPrune = directoriesToPrune;
    }

    /**
     * Applies the changes and returns their backup. {@code afterSwap} receives each file as soon as it has been
     * replaced, for fault injection.
     */
    Backup commit(UserEnvironment environment, Consumer<Path> afterSwap) {
        try {
            changes.forEach(this::stageChange);
            Backup backup = Backup.save(environment, changes, createdDirectories);
            swapAll(backup, afterSwap);
            stagedChanges.keySet().stream()
                    .map(Path::getParent)
                    .distinct()
                    .forEach(FileTransaction::deleteOrphanedTemporaryFiles);
            pruneDirectories();
            Backup.deleteOldest(environment);
            return backup;
        } finally {
            cleanUp(createdDirectories);
        }
    }

    /** Deletes the temporary files of killed processes in {@code foldersToPrune}, then those that are empty. */
    void pruneDirectories() {
        directoriesToPrune.stream().distinct().forEach(FileTransaction::deleteOrphanedTemporaryFiles);
        cleanUp(directoriesToPrune);
    }

    static boolean isTemporaryFile(String fileName) {
        return TEMPORARY_FILE_NAME.matcher(fileName).matches();
    }

    private void stageChange(FileChange change) {
        try {
            Path target = followLinks(change.file());
            if (change.file().endsWith(".claude.json") || target.endsWith(".claude.json")) {
                throw new FileSystemException(target.toString(), null, "running sessions write it; use `claude mcp`");
            }
            if (change.before() != null && change.before().length == 0) {
                ConcurrentWriteRetry.awaitNonEmptyFile(target); // A program that saves in place empties the file first.
            }
            checkUnchanged(change);
            if (change.before() != null && isReadOnly(target)) {
                throw new FileSystemException(target.toString(), null, "it is read-only");
            }
            String draft = ".hookbeans-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID();
            StagedChange staged = new StagedChange(change, target, target.resolveSibling(draft));
            StagedChange duplicate = stagedChanges.putIfAbsent(target, staged);
            if (duplicate != null && !Arrays.equals(duplicate.change().after(), change.after())) {
                String reason = "it is the same file as " + duplicate.change().file();
                throw new FileSystemException(target.toString(), null, reason);
            }
            if (duplicate == null && change.after() != null) {
                createDirectory(target.getParent());
                writeTemporaryFile(staged, change.after());
            }
        } catch (IOException e) {
            throw new DocumentException.Write(change.file(), e);
        }
    }

    private void swapAll(Backup backup, Consumer<Path> afterSwap) {
        List<StagedChange> done = new ArrayList<>();
        try {
            // Agents and editors do not take our lock, so check again just before the renames.
            changes.forEach(FileTransaction::checkUnchanged);
            for (StagedChange staged : stagedChanges.values()) {
                replaceTarget(staged);
                done.add(staged);
                afterSwap.accept(staged.target());
            }
        } catch (DocumentException e) {
            rollBack(done, backup, e);
            backup.discard();
            throw e;
        }
    }

    /**
     * Restores the {@code swapped} files. If any restore fails, the others are still attempted, the backup is retained
     * and the exception names each failed file.
     */
    private static void rollBack(List<StagedChange> swapped, Backup backup, DocumentException cause) {
        Map<Path, IOException> failures = new LinkedHashMap<>();
        for (StagedChange staged : swapped.reversed()) {
            try {
                restore(staged);
            } catch (IOException e) {
                failures.put(staged.target(), e);
            }
        }
        if (!failures.isEmpty()) {
            throw new DocumentException.Write(
                    failures.keySet().iterator().next(),
                    "An edit failed (%s), and these files could not be restored: %s. Their previous content is in %s."
                            .formatted(cause.getMessage(), failures, backup.file()));
        }
    }

    private static void replaceTarget(StagedChange staged) {
        try {
            if (staged.change().after() == null) {
                // Renamed, not deleted, so that a rollback needs no disk space and keeps the mode.
                Files.move(staged.target(), staged.temporaryFile(), StandardCopyOption.ATOMIC_MOVE);
                restoreIfChanged(staged, staged.temporaryFile());
            } else {
                boolean linked = tryCreateHardLink(staged.getReplacedFileLink(), staged.target());
                Files.move(staged.temporaryFile(), staged.target(), StandardCopyOption.ATOMIC_MOVE);
                if (linked) {
                    restoreIfChanged(staged, staged.getReplacedFileLink());
                }
            }
        } catch (IOException e) {
            throw new DocumentException.Write(staged.change().file(), e);
        }
    }

    /**
     * Creates the hard link {@code name} to {@code file}. Returns false for a new file, and on a file system without
     * hard links.
     */
    private static boolean tryCreateHardLink(Path name, Path file) {
        try {
            Files.createLink(name, file);
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    /** Restores the original inode and throws a conflict if another process has written to it since the last check. */
    private static void restoreIfChanged(StagedChange staged, Path replaced) throws IOException {
        if (!Arrays.equals(Files.readAllBytes(replaced), staged.change().before())) {
            Files.move(replaced, staged.target(), StandardCopyOption.ATOMIC_MOVE);
            throw new DocumentException.Conflict(staged.change().file());
        }
    }

    /**
     * Deletes the temporary files of processes killed during an edit. In a container, one may have had this process's
     * id.
     */
    private static void deleteOrphanedTemporaryFiles(Path directory) {
        for (String name : Objects.requireNonNullElse(directory.toFile().list(), new String[0])) {
            Matcher draft = TEMPORARY_FILE_NAME.matcher(name);
            if (draft.matches()
                    && ProcessHandle.of(Long.parseLong(draft.group(1)))
                            .filter(owner -> !owner.equals(ProcessHandle.current()))
                            .isEmpty()) {
                directory.resolve(name).toFile().delete();
            }
        }
    }

    private static void restore(StagedChange staged) throws IOException {
        byte[] before = staged.change().before();
        if (before == null) {
            Files.deleteIfExists(staged.target());
            return;
        }
        if (staged.change().after() != null) {
            writeTemporaryFile(staged, before);
        }
        Files.move(staged.temporaryFile(), staged.target(), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void checkUnchanged(FileChange change) {
        if (!Arrays.equals(TextFile.readBytes(change.file()), change.before())) {
            throw new DocumentException.Conflict(change.file());
        }
    }

    /** Resolves {@code file} if it exists or is a symbolic link. The link's target need not exist. */
    private static Path followLinks(Path file) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return file.toAbsolutePath();
        }
        Path target = SymbolicLinks.resolve(file.toAbsolutePath());
        if (Files.isSymbolicLink(target)) {
            throw new FileSystemException(file.toString(), null, "its symbolic links form a loop");
        }
        return target;
    }

    /**
     * Whether {@code file} is read-only. Also checks the owner's write bit, because a rename ignores it and root can
     * write any file.
     */
    private static boolean isReadOnly(Path file) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return !Files.isWritable(file)
                || (posix != null && !posix.readAttributes().permissions().contains(OWNER_WRITE));
    }

    private void createDirectory(@Nullable Path directory) throws IOException {
        if (directory != null && !Files.isDirectory(directory)) {
            createDirectory(directory.getParent());
            createdDirectories.add(Files.createDirectory(directory));
        }
    }

    private static void writeTemporaryFile(StagedChange staged, byte[] content) throws IOException {
        Path draft = Files.createFile(staged.temporaryFile());
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view != null) {
            var defaultAttributes = view.readAttributes();
            var targetAttributes = Files.exists(staged.target())
                    ? Files.getFileAttributeView(staged.target(), PosixFileAttributeView.class)
                            .readAttributes()
                    : defaultAttributes;
            // Before the content, so that a private file's text is never open to others.
            String restored = staged.change().mode();
            var mode = restored == null ? targetAttributes.permissions() : PosixFilePermissions.fromString(restored);
            view.setPermissions(staged.change().executable() ? addExecutePermissions(mode) : mode);
            if (!targetAttributes.owner().equals(defaultAttributes.owner())) {
                view.setOwner(targetAttributes.owner());
            }
            if (!targetAttributes.group().equals(defaultAttributes.group())) {
                view.setGroup(targetAttributes.group());
            }
        }
        Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
    }

    private static Set<PosixFilePermission> addExecutePermissions(Set<PosixFilePermission> mode) {
        mode.add(OWNER_EXECUTE);
        if (mode.contains(GROUP_READ)) {
            mode.add(GROUP_EXECUTE);
        }
        if (mode.contains(OTHERS_READ)) {
            mode.add(OTHERS_EXECUTE);
        }
        return mode;
    }

    /** Deletes the temporary files, then the directories, deepest first. {@link File#delete} skips non-empty ones. */
    private void cleanUp(List<Path> directories) {
        for (StagedChange staged : stagedChanges.values()) {
            staged.temporaryFile().toFile().delete();
            staged.getReplacedFileLink().toFile().delete();
        }
        directories.stream()
                .filter(directory -> Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS))
                .sorted(Comparator.reverseOrder())
                .map(Path::toFile)
                .forEach(File::delete);
    }
}
