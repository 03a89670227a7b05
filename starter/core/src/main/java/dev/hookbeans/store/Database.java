package dev.hookbeans.store;

import java.sql.SQLException;

/** Runs statements on a migrated schema, and translates every failure into a {@link StoreException}. */
sealed interface Database permits SqliteDatabase, PostgresDatabase {

    interface SqlCallback<T> {
        T execute(SqlConnection sql) throws SQLException;
    }

    /** Runs statements in auto-commit mode. {@code callback} may run again if it has committed nothing. */
    <T> T run(SqlCallback<T> callback);

    default <T> T inTransaction(SqlCallback<T> callback) {
        return run(sql -> {
            sql.begin();
            T result = callback.execute(sql);
            sql.commit();
            return result;
        });
    }

    /** Whether the database exists. If not, the first statement creates it. */
    default boolean exists() {
        return true;
    }

    /** Removes the content of deleted rows from local files. A database server manages its own files. */
    default void eraseDeletedRows() {}

    /** Deletes the corrupt database files that were renamed before {@code beforeMillis}. */
    default void deleteCorruptCopies(long beforeMillis) {}

    void close();
}
