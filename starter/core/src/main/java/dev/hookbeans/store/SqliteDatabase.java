package dev.hookbeans.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** SQLite. Connections are opened on demand, and reopened when the file has been deleted or replaced. */
final class SqliteDatabase implements Database {

    // https://sqlite.org/rescode.html
    private static final int BUSY = 5;
    private static final int CORRUPT = 11;
    private static final int FULL = 13;
    private static final int NOT_A_DATABASE = 26;

    private final DatabaseLocation location;
    private final SchemaMigrator schema;
    private final Semaphore permits;
    private final Deque<SqlConnection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    SqliteDatabase(DatabaseLocation location, SchemaMigrator schema, int connectionsToFile) {
        this.location = location;
        this.schema = schema;
        this.permits = new Semaphore(location.file() == null ? 1 : connectionsToFile);
    }

    @Override
    public <T> T run(SqlCallback<T> callback) {
        acquirePermit();
        SqlConnection sql = null;
        boolean succeeded = false;
        try {
            sql = pollIdleConnection();
            if (sql == null) {
                sql = connect();
                initializeConnection(sql);
            }
            T result = callback.execute(sql);
            succeeded = true;
            idle.push(sql);
            return result;
        } catch (SQLException e) {
            throw translateException(e, sql);
        } catch (IOException | UncheckedIOException e) {
            throw new StoreException("The store " + location + " cannot be opened: " + e, e);
        } finally {
            if (sql != null && !succeeded) {
                sql.close();
            }
            permits.release();
            if (closed) {
                close();
            }
        }
    }

    @Override
    public boolean exists() {
        return location.exists();
    }

    /**
     * Erases deleted rows from the write-ahead log. {@code secure_delete} zeroes only the current pages, and their
     * earlier versions remain in that log.
     */
    @Override
    public void eraseDeletedRows() {
        if (location.file() != null && run(sql -> sql.queryLong("pragma wal_checkpoint(truncate)")) != 0) {
            throw new StoreException(
                    "Deleted rows remain in " + location + "-wal, because another program is reading the store.", null);
        }
    }

    @Override
    public void deleteCorruptCopies(long beforeMillis) {
        try {
            location.deleteCorruptCopies(beforeMillis);
        } catch (IOException e) {
            throw new StoreException("A corrupt copy of the store " + location + " cannot be deleted: " + e, e);
        }
    }

    @Override
    public void close() {
        closed = true;
        for (SqlConnection sql = idle.poll(); sql != null; sql = idle.poll()) {
            sql.close();
        }
    }

    private void acquirePermit() {
        try {
            // Longer than one statement's busy timeout, since the thread ahead may be loading SQLite.
            if (!permits.tryAcquire(5L * DatabaseLocation.BUSY_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
                throw createLockedException(null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("Interrupted while waiting for the store " + location + ".", e);
        }
    }

    private @Nullable SqlConnection pollIdleConnection() {
        for (SqlConnection sql = idle.poll(); sql != null; sql = idle.poll()) {
            if (sql.fileKey.equals(location.readFileKey())) {
                return sql;
            }
            sql.close();
        }
        return null;
    }

    private SqlConnection connect() throws IOException, SQLException {
        location.createFile();
        Object fileKey = location.readFileKey();
        return new SqlConnection(location.connect(), SqlDialect.SQLITE, fileKey);
    }

    private void initializeConnection(SqlConnection sql) throws SQLException, IOException {
        schema.migrate(sql, location);
        if (location.file() != null) {
            useWriteAheadLog(sql);
            // With that log, a commit survives the death of its process without an fsync.
            sql.execute("pragma synchronous = normal");
            sql.execute("pragma secure_delete = on");
        }
    }

    /**
     * Enables WAL mode with retries, because SQLite ignores the busy timeout when several processes switch a new file
     * at once.
     */
    private static void useWriteAheadLog(SqlConnection sql) throws SQLException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(DatabaseLocation.BUSY_TIMEOUT_MILLIS);
        while (true) {
            try {
                sql.execute("pragma journal_mode = wal");
                return;
            } catch (SQLException e) {
                if (e.getErrorCode() != BUSY || System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
        }
    }

    private StoreException translateException(SQLException e, @Nullable SqlConnection sql) {
        return switch (e.getErrorCode() & 0xff) {
            case BUSY -> createLockedException(e);
            case FULL -> new StoreException("The disk that holds the store " + location + " is full.", e);
            case CORRUPT, NOT_A_DATABASE ->
                new StoreException("The store " + location + " is corrupt." + renameCorruptFile(sql), e);
            default -> new StoreException("The store " + location + " cannot be used: " + e.getMessage(), e);
        };
    }

    private StoreException createLockedException(@Nullable SQLException cause) {
        return new StoreException("The store " + location + " is locked by another program.", cause);
    }

    private synchronized String renameCorruptFile(@Nullable SqlConnection sql) {
        // If the file's identity has changed, another thread or process has already replaced it.
        if (sql == null || location.file() == null || !sql.fileKey.equals(location.readFileKey())) {
            return "";
        }
        sql.close();
        try {
            return " It was renamed to " + location.renameCorruptFile().getFileName()
                    + ", and is replaced by an empty database.";
        } catch (IOException e) {
            return " Rename or delete it; renaming it failed: " + e;
        }
    }
}
