package dev.hookbeans.http;

import dev.hookbeans.Limits;
import java.util.function.LongSupplier;

/** Limits one caller: a token bucket with a capacity of two seconds of events, and a limit on bytes in flight. */
final class RateLimiter {

    private final int perSecond;
    private final LongSupplier nanoClock;
    private double availableTokens;
    private long lastRefillNanos;
    private long bytesInFlight;

    RateLimiter(int perSecond, LongSupplier nanoClock) {
        this.perSecond = perSecond;
        this.nanoClock = nanoClock;
        this.availableTokens = 2.0 * perSecond;
        this.lastRefillNanos = nanoClock.getAsLong();
    }

    /** Admits one event of size {@code bytes}. If it returns true, the caller must call {@link #release}. */
    synchronized boolean tryAcquire(long bytes) {
        long now = nanoClock.getAsLong();
        availableTokens = Math.min(2.0 * perSecond, availableTokens + (now - lastRefillNanos) / 1e9 * perSecond);
        lastRefillNanos = now;
        if (availableTokens < 1 || !tryReserveBytes(bytes)) {
            return false;
        }
        availableTokens--;
        return true;
    }

    /** Reserves additional {@code bytes} for an admitted event. */
    synchronized boolean tryReserveBytes(long bytes) {
        if (bytesInFlight + bytes > Limits.CALLER_BYTES) {
            return false;
        }
        bytesInFlight += bytes;
        return true;
    }

    synchronized void release(long bytes) {
        bytesInFlight -= bytes;
    }
}
