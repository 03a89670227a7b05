package dev.hookbeans.daemon.internal;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Requests the full collections that keep the heap small. The serial collector expands the old generation instead of
 * collecting it until the maximum heap size, a quarter of the machine's memory, is reached.
 */
final class HeapTrimmer {

    private static final long MIN_GROWTH_BYTES = 6 << 20;
    private static final long FIRST_RETRY_NANOS = Duration.ofSeconds(2).toNanos();

    private final LongSupplier heapSize;
    private final Runnable collector;
    private long lastSize;
    private long smallestSize;
    private long lastCollectionNanos;
    private long lastPauseNanos;
    private long retryDelayNanos = FIRST_RETRY_NANOS;

    HeapTrimmer(LongSupplier heapSize, Runnable collector) {
        this.heapSize = heapSize;
        this.collector = collector;
        this.lastSize = heapSize.getAsLong();
        this.smallestSize = lastSize;
    }

    /**
     * Collects if the heap has grown since the last collection. A collection that leaves it large may have met an event
     * in progress, so it is repeated with exponential backoff.
     */
    void trimHeap(long nowNanos) {
        if (lastPauseNanos > 0 && nowNanos - lastCollectionNanos < 10 * lastPauseNanos) {
            return; // Collections take at most a tenth of the time, so that large events meet their timeout.
        }
        if (hasGrownSignificantly(heapSize.getAsLong(), lastSize)) {
            retryDelayNanos = FIRST_RETRY_NANOS;
        } else if (hasGrownSignificantly(lastSize, smallestSize) && nowNanos - lastCollectionNanos >= retryDelayNanos) {
            retryDelayNanos *= 2;
        } else {
            return;
        }
        long startNanos = System.nanoTime();
        collector.run();
        lastPauseNanos = System.nanoTime() - startNanos;
        lastCollectionNanos = nowNanos;
        lastSize = heapSize.getAsLong();
        smallestSize = Math.min(smallestSize, lastSize);
    }

    private static boolean hasGrownSignificantly(long size, long baseline) {
        return size - baseline > Math.max(MIN_GROWTH_BYTES, baseline / 5);
    }
}
