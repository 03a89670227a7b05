package dev.hookbeans.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Objects;

/** Migrates one schema with the scripts {@code <name>-1.sql} to {@code <name>-<version>.sql}. */
record SchemaMigrator(String name, int version) {

    /** Migrates the database to {@link #version}. A newer schema is rejected before anything is written. */
    void migrate(SqlConnection sql, DatabaseLocation location) throws SQLException, IOException {
        if (readStoredVersion(sql, location) == version) {
            return;
        }
        sql.begin();
        if (sql.dialect == SqlDialect.POSTGRESQL) {
            sql.execute("select pg_advisory_xact_lock(hashtext('hookbeans'))");
        }
        sql.execute("create table if not exists store_version (name text primary key, version integer not null)");
        // Read again: another process may have migrated while this one waited for the lock.
        for (long next = readStoredVersion(sql, location) + 1; next <= version; next++) {
            for (String statement : readScript(next).split(";\n", -1)) {
                if (!statement.isBlank()) {
                    sql.execute(statement.replace("${identity}", sql.dialect.identityColumn));
                }
            }
        }
        sql.update(
                "insert into store_version values (?, ?) on conflict (name) do update set version = excluded.version",
                name,
                version);
        sql.commit();
    }

    private long readStoredVersion(SqlConnection sql, DatabaseLocation location) throws SQLException {
        if (sql.queryLong(sql.dialect.countVersionTables) == 0) {
            return 0;
        }
        long stored = sql.queryLong("select coalesce(max(version), 0) from store_version where name = ?", name);
        if (stored > version) {
            throw new StoreException(
                    "The store %s was written by a newer Hookbeans (schema %d; this one knows %d). Upgrade Hookbeans."
                            .formatted(location, stored, version),
                    null);
        }
        return stored;
    }

    private String readScript(long number) throws IOException {
        try (InputStream script = SchemaMigrator.class.getResourceAsStream(name + "-" + number + ".sql")) {
            return new String(Objects.requireNonNull(script).readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
