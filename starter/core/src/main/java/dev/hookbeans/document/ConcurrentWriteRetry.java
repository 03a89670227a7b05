package dev.hookbeans.document;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Retries an edit while another process is writing the same file. */
final class ConcurrentWriteRetry {

    private static final long SAVE_MILLIS = 500;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** The minimum number of attempts. On a busy machine, the timeout could otherwise expire after the first. */
    private static final int MIN_ATTEMPTS = 50;

    private ConcurrentWriteRetry() {}

    /** Retries an operation while it fails with a conflict or parse error in a recently modified file. */
    static <T> T retryOnConcurrentWrite(Supplier<T> operation) {
        long deadlineNanos = System.nanoTime() + TIMEOUT.toNanos();
        for (int attempt = 1; ; attempt++) {
            long startMillis = System.currentTimeMillis();
            try {
                return operation.get();
            } catch (DocumentException.Conflict | DocumentException.Parse e) {
                if (!isRecentlyModified(startMillis, e.origin().file())
                        || (attempt >= MIN_ATTEMPTS && System.nanoTime() - deadlineNanos > 0)) {
                    throw e;
                }
                sleepBeforeRetry();
            }
        }
    }

    /** Returns once the file has content, or has been empty for longer than a save takes. */
    static void awaitNonEmptyFile(Path file) {
        long deadlineNanos = System.nanoTime() + TIMEOUT.toNanos();
        while (file.toFile().length() == 0
                && isRecentlyModified(System.currentTimeMillis(), file)
                && System.nanoTime() - deadlineNanos < 0) {
            sleepBeforeRetry();
        }
    }

    private static boolean isRecentlyModified(long startMillis, Path file) {
        long modifiedMillis = file.toFile().lastModified();
        return modifiedMillis > startMillis - SAVE_MILLIS && modifiedMillis < System.currentTimeMillis() + SAVE_MILLIS;
    }

    private static void sleepBeforeRetry() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
}
