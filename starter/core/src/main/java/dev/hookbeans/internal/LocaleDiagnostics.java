package dev.hookbeans.internal;

import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.stream.Stream;

/** Diagnoses failures under {@code LANG=C}, where a JVM cannot encode non-ASCII file names and does not report why. */
public final class LocaleDiagnostics {

    private LocaleDiagnostics() {}

    /**
     * Returns a hint to append to the message of {@code failure}, or an empty string if the locale is not a likely
     * cause.
     */
    public static String getLocaleHint(Throwable failure) {
        boolean likely = "ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))
                && Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(5)
                        .anyMatch(cause -> cause instanceof InvalidPathException
                                || String.valueOf(cause.getMessage()).matches("(?s).*(\\?\\?|\\uFFFD).*"));
        return likely ? " (in this locale Java cannot name files that have accents; set LC_ALL=C.UTF-8)" : "";
    }
}
