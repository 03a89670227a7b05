package dev.hookbeans.store;

import org.jspecify.annotations.Nullable;

/** Thrown when the store is locked, full, corrupt, unreachable, or has a newer schema. */
public final class StoreException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
