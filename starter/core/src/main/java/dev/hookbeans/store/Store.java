package dev.hookbeans.store;

import java.nio.file.Path;
import java.time.Clock;
import javax.sql.DataSource;

/**
 * Stores session state and the journal. Any number of processes may share one store. The database is opened lazily, by
 * the first use of session state or by the journal's background thread.
 */
public final class Store implements AutoCloseable {

    private final SessionStore sessions;
    private final Journal journal;

    Store(DatabaseLocation sessions, DatabaseLocation journal, RetentionPolicy retention, Clock clock) {
        this.sessions = new SessionStore(sessions, retention.sessionIdle(), clock);
        this.journal = new Journal(journal, retention, clock);
    }

    /** Creates a store of SQLite files in {@code stateDir}. */
    public static Store in(Path stateDir) {
        return in(stateDir, RetentionPolicy.DEFAULT);
    }

    public static Store in(Path stateDir, RetentionPolicy retention) {
        // SQLite has one writer per file, so a separate journal file never delays a response.
        return new Store(
                DatabaseLocation.ofFile(stateDir.resolve("hookbeans.db")),
                DatabaseLocation.ofFile(stateDir.resolve("journal.db")),
                retention,
                Clock.systemUTC());
    }

    /** Creates a store for a {@code jdbc:sqlite:} or {@code jdbc:postgresql:} URL. */
    public static Store at(String jdbcUrl) {
        return at(jdbcUrl, RetentionPolicy.DEFAULT);
    }

    public static Store at(String jdbcUrl, RetentionPolicy retention) {
        DatabaseLocation location = DatabaseLocation.of(jdbcUrl);
        return new Store(location, location, retention, Clock.systemUTC());
    }

    /** Creates a PostgreSQL store on the caller's connection pool, which {@link #close()} leaves open. */
    public static Store of(DataSource dataSource, RetentionPolicy retention) {
        DatabaseLocation location = DatabaseLocation.of(dataSource);
        return new Store(location, location, retention, Clock.systemUTC());
    }

    /** Creates a private in-memory store, which is discarded by {@link #close()}. */
    public static Store inMemory() {
        return new Store(DatabaseLocation.MEMORY, DatabaseLocation.MEMORY, RetentionPolicy.DEFAULT, Clock.systemUTC());
    }

    public SessionStore sessions() {
        return sessions;
    }

    public Journal journal() {
        return journal;
    }

    /** Flushes the journal's queue and closes the database connections. */
    @Override
    public void close() {
        journal.close();
        sessions.close();
    }
}
