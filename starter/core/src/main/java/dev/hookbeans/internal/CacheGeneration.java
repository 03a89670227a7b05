package dev.hookbeans.internal;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The process-wide invalidation signal. Every applied edit and every explicit invalidation increments it. A cache that
 * does not compare its files on each access must revalidate when the value differs from the one it last read.
 */
public final class CacheGeneration {

    private static final AtomicLong GENERATION = new AtomicLong();

    private CacheGeneration() {}

    public static long get() {
        return GENERATION.get();
    }

    public static void increment() {
        GENERATION.incrementAndGet();
    }
}
