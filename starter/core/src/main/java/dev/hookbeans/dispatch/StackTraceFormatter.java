package dev.hookbeans.dispatch;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.event.HookException;
import dev.hookbeans.internal.KnownSecrets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats exceptions for the log and for the user, with secrets masked in their messages. */
final class StackTraceFormatter {

    private static final int MESSAGE_CHARS = 500;

    private StackTraceFormatter() {}

    /** The message of {@code failure}, followed by that of its cause. */
    static String summarize(HookException failure) {
        Throwable cause = failure.getCause();
        return KnownSecrets.mask("" + failure.getMessage())
                + (cause == null || cause.getMessage() == null ? "" : " (" + maskMessage(cause.getMessage()) + ")");
    }

    /**
     * Masks the secrets in {@code message} and then truncates it. Truncating first could make a secret unrecognizable.
     */
    private static String maskMessage(String message) {
        String known = KnownSecrets.mask(message);
        String masked = Secrets.mask(known.substring(0, Math.min(known.length(), 100 * MESSAGE_CHARS)));
        return masked.substring(0, Math.min(masked.length(), MESSAGE_CHARS));
    }

    static String format(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(5)
                .map(cause -> cause.getClass().getName()
                        + (cause.getMessage() == null ? "" : ": " + maskMessage(cause.getMessage()))
                        + formatFrames(cause))
                .collect(Collectors.joining("\nCaused by: "));
    }

    private static String formatFrames(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .limit(20)
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining());
    }
}
