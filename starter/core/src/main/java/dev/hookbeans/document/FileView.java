package dev.hookbeans.document;

import dev.hookbeans.internal.SymbolicLinks;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The file system that a loader reads: the disk, the disk overlaid with unsaved text, or memory only. */
public final class FileView {

    private static final FileView DISK = new FileView(true, Map.of(), _ -> {});

    private record InMemoryFile(TextFile file, boolean executable) {}

    private final boolean disk;
    private final Map<Path, InMemoryFile> unsaved;
    private final Consumer<Path> watcher;

    private FileView(boolean disk, Map<Path, InMemoryFile> unsaved, Consumer<Path> watcher) {
        this.disk = disk;
        this.unsaved = unsaved;
        this.watcher = watcher;
    }

    public static FileView disk() {
        return DISK;
    }

    /** Returns an in-memory view that contains only {@code files}, keyed by absolute path. */
    public static FileView of(Map<Path, byte[]> files, List<Path> executables) {
        Map<Path, InMemoryFile> unsaved = new HashMap<>();
        files.forEach((path, bytes) -> unsaved.put(
                normalizePath(path), new InMemoryFile(new TextFile(path, bytes), executables.contains(path))));
        return new FileView(false, unsaved, DISK.watcher);
    }

    /** Returns a view in which {@code file}, which need not exist, contains {@code text}. */
    public FileView with(Path file, String text) {
        Map<Path, InMemoryFile> changed = new HashMap<>(unsaved);
        changed.put(normalizePath(file), new InMemoryFile(TextFile.of(normalizePath(file), text), isExecutable(file)));
        return new FileView(disk, changed, watcher);
    }

    /** Returns the view after {@code plan} is applied. A directory disappears with its last file. */
    public FileView with(EditPlan plan) {
        Map<Path, InMemoryFile> changed = new HashMap<>(unsaved);
        for (FileChange change : plan.changes()) {
            Path file = normalizePath(change.file());
            boolean executable = change.after() != null && (change.executable() || isExecutable(file));
            changed.put(file, new InMemoryFile(new TextFile(file, change.after()), executable));
        }
        return new FileView(disk, changed, watcher);
    }

    /** Returns a view that passes each path, existing or not, to {@code watcher} before accessing it. */
    public FileView watchedBy(Consumer<Path> watcher) {
        return new FileView(disk, unsaved, watcher);
    }

    /** Like {@link TextFile#read}. */
    public TextFile read(Path file) {
        watcher.accept(file);
        if (isUnsaved(file)) {
            return unsaved.getOrDefault(normalizePath(file), new InMemoryFile(new TextFile(file, null), false))
                    .file();
        }
        return TextFile.read(file);
    }

    public boolean isFile(Path path) {
        watcher.accept(path);
        return isUnsaved(path) ? read(path).exists() : Files.isRegularFile(path);
    }

    public boolean isDirectory(Path path) {
        watcher.accept(path);
        if (containsDeletion(path)) {
            return !list(path).isEmpty();
        }
        return (disk && Files.isDirectory(path)) || !listUnsavedChildren(path).isEmpty();
    }

    public boolean exists(Path path) {
        return isFile(path) || isDirectory(path);
    }

    public boolean isExecutable(Path file) {
        InMemoryFile inMemory = unsaved.get(normalizePath(file));
        return inMemory == null ? disk && Files.isExecutable(file) : inMemory.executable();
    }

    /** Resolves the symbolic links in {@code path}; returns it unchanged if it is not on the disk. */
    public Path toRealPath(Path path) {
        return disk ? SymbolicLinks.resolveIfExists(path) : path;
    }

    /**
     * Returns a directory's entries sorted by name; empty if the path is not a directory.
     *
     * @throws DocumentException.Read if it cannot be listed
     */
    public List<Path> list(Path directory) {
        watcher.accept(directory);
        NavigableSet<Path> children = listUnsavedChildren(directory);
        if (disk && Files.isDirectory(directory)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
                entries.forEach(children::add);
            } catch (IOException e) {
                throw new DocumentException.Read(directory, e);
            } catch (DirectoryIteratorException e) {
                throw new DocumentException.Read(directory, new IOException(e.getMessage(), e));
            }
        }
        if (containsDeletion(directory)) {
            children.removeIf(child -> containsDeletion(child) && !exists(child));
        }
        return List.copyOf(children);
    }

    private boolean containsDeletion(Path path) {
        return !unsaved.isEmpty()
                && unsaved.entrySet().stream()
                        .anyMatch(entry -> !entry.getValue().file().exists()
                                && entry.getKey().startsWith(normalizePath(path)));
    }

    private boolean isUnsaved(Path file) {
        return !disk || (!unsaved.isEmpty() && unsaved.containsKey(normalizePath(file)));
    }

    private NavigableSet<Path> listUnsavedChildren(Path directory) {
        NavigableSet<Path> children = new TreeSet<>();
        Path parent = unsaved.isEmpty() ? directory : normalizePath(directory);
        for (Path file : unsaved.keySet()) {
            if (file.startsWith(parent) && !file.equals(parent)) {
                children.add(directory.resolve(file.getName(parent.getNameCount())));
            }
        }
        return children;
    }

    private static Path normalizePath(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
