package dev.hookbeans.store;

import java.time.Duration;

/**
 * The retention limits of the store.
 *
 * @param sessionIdle how long a session's value outlives its last use
 * @param journalAge how long a journal entry is kept
 * @param journalEntries how many journal entries are kept
 * @param payloadAge how long a recorded payload is kept
 */
public record RetentionPolicy(Duration sessionIdle, Duration journalAge, long journalEntries, Duration payloadAge) {

    public static final RetentionPolicy DEFAULT =
            new RetentionPolicy(Duration.ofDays(7), Duration.ofDays(30), 1_000_000, Duration.ofDays(1));

    public RetentionPolicy {
        if (sessionIdle.toMillis() <= 0
                || journalAge.toMillis() <= 0
                || journalEntries <= 0
                || payloadAge.toMillis() <= 0) {
            throw new IllegalArgumentException(
                    "Retention limits must be positive, but were sessionIdle=" + sessionIdle + ", journalAge="
                            + journalAge + ", journalEntries=" + journalEntries + ", payloadAge=" + payloadAge + ".");
        }
    }
}
