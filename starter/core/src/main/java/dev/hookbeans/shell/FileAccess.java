package dev.hookbeans.shell;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that a command reads, writes or deletes. Paths are normalized as text; links are not resolved. */
public final class FileAccess {

    /** What happens to the file. The source of a move is deleted, and its destination is written. */
    public enum Kind {
        READ,
        WRITE,
        DELETE
    }

    private final Kind kind;
    private final ShellWord word;
    private final boolean recursive;
    private final ShellCommand command;
    private final @Nullable Path directory;

    FileAccess(Kind kind, ShellWord word, boolean recursive, ShellCommand command, @Nullable Path directory) {
        this.kind = kind;
        this.word = word;
        this.recursive = recursive;
        this.command = command;
        this.directory = directory;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the word that names the file. For {@code find DIR -delete} it is {@code DIR/} and an unknown part. */
    public ShellWord word() {
        return word;
    }

    /** Returns whether the access extends to everything below a directory. */
    public boolean isRecursive() {
        return recursive;
    }

    public ShellCommand command() {
        return command;
    }

    /** Returns the absolute path, with any wildcards, unless the word or the directory that it is relative to is unknown. */
    public Optional<Path> path() {
        return word.value().flatMap(value -> command.resolvePath(directory, value));
    }

    /** Returns the path up to the last separator before the first wildcard or unknown part, or else the whole path. */
    public Optional<Path> knownPath() {
        String prefix = word.literalPrefix();
        if (prefix.length() == word.encoded.length()) {
            return path();
        }
        return word.encoded.charAt(0) == ShellWord.MARKER
                ? Optional.empty()
                : command.resolvePath(directory, prefix.substring(0, prefix.lastIndexOf('/') + 1));
    }

    /** Returns whether the path or glob names the absolute path {@code file}, or recursively a directory above it. */
    public boolean affects(Path file) {
        return path().filter(path -> (recursive
                                ? path.getNameCount() <= file.getNameCount()
                                : path.getNameCount() == file.getNameCount())
                        && matchesLeadingNames(path, file))
                .isPresent();
    }

    /** Returns whether the access is known to be to the absolute path {@code parent}, or to something below it. */
    public boolean isWithin(Path parent) {
        return path().or(this::knownPath)
                .filter(path -> path.getNameCount() >= parent.getNameCount() && matchesLeadingNames(path, parent))
                .isPresent();
    }

    private boolean matchesLeadingNames(Path pattern, Path path) {
        if (!word.isGlob()) {
            return pattern.startsWith(path) || path.startsWith(pattern);
        }
        for (int index = 0; index < Math.min(pattern.getNameCount(), path.getNameCount()); index++) {
            String glob = pattern.getName(index).toString();
            String name = path.getName(index).toString();
            // A wildcard does not match a leading dot.
            if (!glob.equals(name)
                    && (!GlobMatcher.matches(glob, name) || glob.startsWith(".") != name.startsWith("."))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return kind
                + (recursive ? " recursively " : " ")
                + path().map(Path::toString).orElseGet(word::text);
    }
}
