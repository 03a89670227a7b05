package dev.hookbeans.store;

/** The SQL that differs between the supported databases. */
enum SqlDialect {
    // SQLite waits for the write lock only if the transaction requests it at its start.
    SQLITE(
            "begin immediate",
            "integer primary key autoincrement",
            "select count(*) from sqlite_master where name = 'store_version'"),
    POSTGRESQL(
            "begin", "bigint generated always as identity primary key", "select count(to_regclass('store_version'))");

    final String begin;
    final String identityColumn;
    final String countVersionTables;

    SqlDialect(String begin, String identityColumn, String countVersionTables) {
        this.begin = begin;
        this.identityColumn = identityColumn;
        this.countVersionTables = countVersionTables;
    }
}
