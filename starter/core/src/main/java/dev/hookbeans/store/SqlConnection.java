package dev.hookbeans.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection and its prepared statements, used by one thread at a time. */
final class SqlConnection {

    interface RowMapper<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** The {@link DatabaseLocation#readFileKey()} that this connection was opened on. */
    final Object fileKey;

    final SqlDialect dialect;

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private boolean inTransaction;
    private boolean mayHaveCommitted;

    SqlConnection(Connection connection, SqlDialect dialect, Object fileKey) {
        this.connection = connection;
        this.dialect = dialect;
        this.fileKey = fileKey;
    }

    void begin() throws SQLException {
        execute(dialect.begin);
        inTransaction = true;
    }

    void commit() throws SQLException {
        mayHaveCommitted = true;
        execute("commit");
        inTransaction = false;
    }

    /** Whether a commit, or an update outside a transaction, has been sent, whatever its result. */
    boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /** Rolls back an open transaction and closes the statements, before the connection returns to a pool. */
    void reset() throws SQLException {
        if (inTransaction) {
            execute("rollback");
        }
        for (PreparedStatement statement : prepared.values()) {
            statement.close();
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    int update(String sql, @Nullable Object... arguments) throws SQLException {
        mayHaveCommitted |= !inTransaction;
        return bind(sql, arguments).executeUpdate();
    }

    /** Runs {@code sql} once for each row of arguments, as one batch. Call it inside a transaction. */
    void updateBatch(String sql, List<@Nullable Object[]> rows) throws SQLException {
        for (@Nullable Object[] row : rows) {
            bind(sql, row).addBatch();
        }
        if (!rows.isEmpty()) {
            bind(sql).executeBatch();
        }
    }

    /** Like {@link #updateBatch}, and returns each row's generated {@code id}. */
    List<Long> insertBatch(String sql, List<@Nullable Object[]> rows) throws SQLException {
        List<Long> ids = new ArrayList<>();
        if (dialect == SqlDialect.SQLITE || rows.isEmpty()) {
            // SQLite's driver returns no keys for a batch, and has no round trips to save.
            String returningId = sql + " returning id";
            for (@Nullable Object[] row : rows) {
                ids.add(queryLong(returningId, row));
            }
            return ids;
        }
        if (!prepared.containsKey(sql)) {
            prepared.put(sql, connection.prepareStatement(sql, new String[] {"id"}));
        }
        updateBatch(sql, rows);
        try (ResultSet keys = bind(sql).getGeneratedKeys()) {
            while (keys.next()) {
                ids.add(keys.getLong(1));
            }
        }
        return ids;
    }

    <T> List<T> query(String sql, RowMapper<T> row, @Nullable Object... arguments) throws SQLException {
        try (ResultSet rows = bind(sql, arguments).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(row.read(rows));
            }
            return found;
        }
    }

    long queryLong(String sql, @Nullable Object... arguments) throws SQLException {
        return query(sql, row -> row.getLong(1), arguments).getFirst();
    }

    private PreparedStatement bind(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    /** Closes the connection, which rolls back an open transaction. */
    void close() {
        try {
            connection.close();
        } catch (SQLException _) {
            // Uncommitted work is discarded anyway, and the caller reports the original failure.
        }
    }
}
