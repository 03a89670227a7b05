package dev.hookbeans.document;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Thrown when a file cannot be read, parsed, decoded or written. The message contains the location and the cause. */
public abstract sealed class DocumentException extends RuntimeException {

    private final transient Origin origin;
    private final String reason;

    private DocumentException(Origin origin, String reason, @Nullable Throwable cause) {
        super(origin + ": " + reason, cause);
        this.origin = origin;
        this.reason = reason;
    }

    public Origin origin() {
        return origin;
    }

    /** Returns the message without the location, as one or more sentences. */
    public String reason() {
        return reason;
    }

    /** Describes {@code e}, since the JDK's message for common failures is only the path. */
    private static String describe(IOException e) {
        if (e instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        if (e instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (e instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " already exists";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return Objects.requireNonNullElse(reason, e.toString());
    }

    /** The file cannot be read: permission is denied, links form a loop, or it is too large or not a regular file. */
    public static final class Read extends DocumentException {
        public Read(Path file, String reason) {
            super(Origin.of(file), reason, null);
        }

        public Read(Path file, IOException cause) {
            super(Origin.of(file), "Cannot read the file: " + describe(cause) + ".", cause);
        }
    }

    /** The text is not JSON, or not YAML. */
    public static final class Parse extends DocumentException {
        public Parse(Origin origin, String reason) {
            super(origin, reason, null);
        }
    }

    /** The text parses, but a value has the wrong type or structure. */
    public static final class Decode extends DocumentException {
        public Decode(Origin origin, String reason) {
            super(origin, reason, null);
        }
    }

    /** An edit failed, and the files are unchanged. */
    public static sealed class Write extends DocumentException {
        public Write(Path file, String reason) {
            super(Origin.of(file), reason, null);
        }

        public Write(Path file, IOException cause) {
            super(Origin.of(file), "Cannot write the file: " + describe(cause) + ". Nothing was changed.", cause);
        }
    }

    /** Another writer changed the file between planning and applying. */
    public static final class Conflict extends Write {
        public Conflict(Path file) {
            super(file, "The file has changed since it was read. Nothing was written; read it again and retry.");
        }
    }
}
