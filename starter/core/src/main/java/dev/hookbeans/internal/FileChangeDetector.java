package dev.hookbeans.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Detects changes to the files behind a cached value. Up to {@code INLINE_CHECK_LIMIT} files are compared on every
 * access. More would slow each event down, so they are compared once a second in the background while accesses continue,
 * and immediately after a {@link CacheGeneration} change.
 */
public final class FileChangeDetector {

    private static final int INLINE_CHECK_LIMIT = 48;
    private static final long POLL_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long IDLE_TIMEOUT_NANOS = TimeUnit.MINUTES.toNanos(10);
    private static final Executor POLL_EXECUTOR = CompletableFuture.delayedExecutor(
            POLL_INTERVAL_NANOS, TimeUnit.NANOSECONDS, DaemonExecutors.newCachedPool("hookbeans-files"));

    private record FileFingerprint(
            FileTime modified, long size, @Nullable Object fileKey) {

        static final FileFingerprint MISSING = new FileFingerprint(FileTime.fromMillis(0), -1, null);

        static FileFingerprint of(File file) {
            try {
                // Most files are missing, and File reports that without the cost of an exception.
                if (!file.exists()) {
                    return MISSING;
                }
                BasicFileAttributes attributes = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
                return new FileFingerprint(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
            } catch (IOException e) {
                return MISSING;
            }
        }

        /** Whether the file was modified within the timestamp resolution, so that a second write could go undetected. */
        boolean isWithinClockResolution() {
            Instant time = modified.toInstant();
            long resolutionMillis = time.truncatedTo(ChronoUnit.SECONDS).equals(time) ? 2000 : 20;
            return Duration.between(time, Instant.now()).abs().compareTo(Duration.ofMillis(resolutionMillis)) < 0;
        }
    }

    private final Map<File, FileFingerprint> fingerprints = new ConcurrentHashMap<>();
    private final AtomicBoolean polling = new AtomicBoolean();
    private volatile long generation = CacheGeneration.get();
    private volatile boolean changed;
    private volatile long lastComparisonNanos = System.nanoTime();
    private volatile long lastAccessNanos;

    /** Starts tracking {@code path}. Call this before reading the file, so that a concurrent write is detected. */
    public void trackFile(Path path) {
        if (fingerprints.computeIfAbsent(path.toFile(), FileFingerprint::of).isWithinClockResolution()) {
            changed = true;
        }
    }

    /** Whether every tracked file is unchanged. The class comment describes when the files are compared. */
    public boolean isCurrent() {
        if (changed || fingerprints.size() <= INLINE_CHECK_LIMIT) {
            return compareFiles();
        }
        lastAccessNanos = System.nanoTime();
        long currentGeneration = CacheGeneration.get();
        if (generation == currentGeneration
                && lastAccessNanos - lastComparisonNanos
                        < (polling.get() ? 2 * POLL_INTERVAL_NANOS : POLL_INTERVAL_NANOS)) {
            return true;
        }
        boolean current = compareFiles();
        generation = currentGeneration;
        if (current && polling.compareAndSet(false, true)) {
            POLL_EXECUTOR.execute(this::pollInBackground);
        }
        return current;
    }

    private void pollInBackground() {
        if (System.nanoTime() - lastAccessNanos < IDLE_TIMEOUT_NANOS && compareFiles()) {
            POLL_EXECUTOR.execute(this::pollInBackground);
        } else {
            polling.set(false);
        }
    }

    /** Whether every added file is unchanged right now. Once false, always false. */
    public boolean compareFiles() {
        if (changed) {
            return false;
        }
        for (Map.Entry<File, FileFingerprint> entry : fingerprints.entrySet()) {
            if (!entry.getValue().equals(FileFingerprint.of(entry.getKey()))) {
                changed = true;
                return false;
            }
        }
        lastComparisonNanos = System.nanoTime();
        return true;
    }
}
