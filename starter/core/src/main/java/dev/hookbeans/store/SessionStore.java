package dev.hookbeans.store;

import dev.hookbeans.Limits;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Text values per agent session, which outlive the process and expire when unused. Every method throws
 * {@link StoreException} when the store cannot be used.
 */
public final class SessionStore {

    /** Identifies one value by application, session and name. */
    public record Key(String application, String session, String name) {}

    private record VersionedValue(String content, long revision, long usedAt) {}

    private static final String KEY = " where application = ? and session_id = ? and name = ?";
    private static final String SELECT = "select content, revision, used_at from session_state" + KEY;
    private static final String INSERT = "insert into session_state values (?, ?, ?, ?, ?, ?) on conflict do nothing";
    private static final String UPDATE =
            "update session_state set content = ?, revision = ?, used_at = ?" + KEY + " and revision = ?";
    private static final String DELETE = "delete from session_state" + KEY + " and revision = ?";

    private final Database database;
    private final long idleMillis;
    private final Clock clock;
    private volatile long nextSweep;

    SessionStore(DatabaseLocation location, Duration idle, Clock clock) {
        // One connection: threads queue for it in microseconds, where SQLite's own lock would put them to sleep.
        this.database = location.createDatabase(new SchemaMigrator("sessions", 1), 1);
        this.idleMillis = idle.toMillis();
        this.clock = clock;
    }

    public Optional<String> get(Key key) {
        return Optional.ofNullable(update(key, value -> value));
    }

    /**
     * Replaces a value atomically and returns the new one; null means no value. No lock is held while {@code change}
     * runs, and it is retried after a concurrent update, so it must have no side effects.
     */
    public @Nullable String update(Key key, UnaryOperator<@Nullable String> change) {
        while (true) {
            long now = clock.millis();
            VersionedValue stored = database
                    .run(sql -> sql.query(
                            SELECT,
                            row -> new VersionedValue(row.getString(1), row.getLong(2), row.getLong(3)),
                            key.application(),
                            key.session(),
                            key.name()))
                    .stream()
                    .findFirst()
                    .orElse(null);
            String before = stored == null || now - stored.usedAt() > idleMillis ? null : stored.content();
            String after = change.apply(before);
            // An unchanged value is rewritten only periodically, to postpone its expiry.
            boolean touchDue = stored != null && now - stored.usedAt() > idleMillis / 1000;
            if ((Objects.equals(before, after) && !touchDue) || compareAndSet(key, stored, after, now)) {
                deleteExpiredValues(now);
                return after;
            }
        }
    }

    private boolean compareAndSet(Key key, @Nullable VersionedValue stored, @Nullable String value, long now) {
        if (value != null && value.length() > Limits.SESSION_VALUE_CHARS) {
            throw new StoreException(
                    "The session value %s has %d characters; the limit is %d."
                            .formatted(key.name(), value.length(), Limits.SESSION_VALUE_CHARS),
                    null);
        }
        // Random, since a counter would repeat itself after a removal.
        long revision = ThreadLocalRandom.current().nextLong();
        String application = key.application();
        int changed = database.run(sql -> {
            if (stored == null) {
                return sql.update(INSERT, application, key.session(), key.name(), value, revision, now);
            }
            if (value == null) {
                return sql.update(DELETE, application, key.session(), key.name(), stored.revision());
            }
            return sql.update(UPDATE, value, revision, now, application, key.session(), key.name(), stored.revision());
        });
        return changed == 1;
    }

    private void deleteExpiredValues(long now) {
        if (now < nextSweep) {
            return;
        }
        nextSweep = now + Duration.ofHours(1).toMillis();
        try {
            database.run(sql -> sql.update("delete from session_state where used_at < ?", now - idleMillis));
        } catch (StoreException _) {
            // The caller's update has been made, and must not be reported as failed.
        }
    }

    void close() {
        database.close();
    }
}
