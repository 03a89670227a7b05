package dev.hookbeans.store;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through the host's {@link DataSource} or a private HikariCP pool that the first statement starts. */
final class PostgresDatabase implements Database {

    private static final int POOL_SIZE = 8;

    /**
     * The connection timeout. It exceeds HikariCP's maximum of 5 s between attempts, so that an available server is
     * reached.
     */
    private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(6);

    private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(10);

    private final DatabaseLocation location;
    private final SchemaMigrator schema;
    private final DataSource dataSource;
    private final @Nullable HikariDataSource privatePool;
    private volatile boolean migrated;

    PostgresDatabase(DatabaseLocation location, SchemaMigrator schema) {
        this.location = location;
        this.schema = schema;
        this.privatePool = location.dataSource() == null ? createPool(location.url(), schema.name()) : null;
        this.dataSource = Objects.requireNonNullElse(location.dataSource(), privatePool);
    }

    private static HikariDataSource createPool(String url, String name) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName("hookbeans-" + name);
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(POOL_SIZE);
        pool.setMinimumIdle(0);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
        pool.setValidationTimeout(Duration.ofSeconds(1).toMillis());
        pool.addDataSourceProperty("socketTimeout", Long.toString(SOCKET_TIMEOUT.toSeconds()));
        return pool;
    }

    /**
     * Runs {@code callback}, and retries unless it may have committed, because a pool may return connections that a
     * server restart has closed.
     */
    @Override
    public <T> T run(SqlCallback<T> callback) {
        long deadlineNanos = System.nanoTime() + CONNECTION_TIMEOUT.toNanos();
        while (true) {
            SqlConnection sql = null;
            try (Connection connection = borrowConnection()) {
                sql = new SqlConnection(connection, SqlDialect.POSTGRESQL, location);
                return runOn(connection, sql, callback);
            } catch (SQLException | IOException e) {
                migrated = false;
                boolean retryable = sql != null && !sql.mayHaveCommitted() && isConnectionFailure(e);
                if (!retryable || System.nanoTime() - deadlineNanos > 0) {
                    String cause =
                            e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")";
                    throw new StoreException("The store " + location + " cannot be used: " + e.getMessage() + cause, e);
                }
            }
        }
    }

    private Connection borrowConnection() throws SQLException {
        if (privatePool != null && !migrated) {
            // HikariCP reports a missing driver with an unchecked exception that quotes the URL.
            DriverManager.getDriver(location.url());
        }
        return dataSource.getConnection();
    }

    private <T> T runOn(Connection connection, SqlConnection sql, SqlCallback<T> callback)
            throws SQLException, IOException {
        if (!migrated) {
            String product = connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new StoreException("The store's DataSource must be PostgreSQL, but was " + product + ".", null);
            }
        }
        boolean autoCommit = connection.getAutoCommit();
        int networkTimeoutMillis = connection.getNetworkTimeout();
        try {
            connection.setAutoCommit(true);
            connection.setNetworkTimeout(Runnable::run, (int) SOCKET_TIMEOUT.toMillis());
            if (!migrated) {
                schema.migrate(sql, location);
                migrated = true;
            }
            return callback.execute(sql);
        } finally {
            try {
                sql.reset();
                connection.setNetworkTimeout(Runnable::run, networkTimeoutMillis);
                connection.setAutoCommit(autoCommit);
            } catch (SQLException _) {
                // The connection is broken, so its pool discards it.
            }
        }
    }

    /**
     * Whether {@code failure} is a connection exception or a server shutdown, by its <a
     * href="https://www.postgresql.org/docs/current/errcodes-appendix.html">error code</a>.
     */
    private static boolean isConnectionFailure(Exception failure) {
        return failure instanceof SQLException e
                && Objects.toString(e.getSQLState(), "").matches("08...|57P0.");
    }

    @Override
    public void close() {
        if (privatePool != null) {
            privatePool.close();
        }
    }
}
