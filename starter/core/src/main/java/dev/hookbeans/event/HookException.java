package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** A failure to read an event or to run a hook. The message contains no payload text, so it is safe to log. */
public final class HookException extends RuntimeException {

    private static final long serialVersionUID = 1;

    /** The category of the failure. */
    public enum Kind {
        READ,
        EMPTY_INPUT,
        MALFORMED_INPUT,
        TOO_LARGE,
        TOO_DEEP,
        MISSING_FIELD,
        INVALID_FIELD,
        /** A hook threw, or returned null. */
        HANDLER,
        TIMEOUT,
        INTERRUPTED,
        WRITE
    }

    private final Kind kind;

    public HookException(Kind kind, String message) {
        this(kind, message, null);
    }

    public HookException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
