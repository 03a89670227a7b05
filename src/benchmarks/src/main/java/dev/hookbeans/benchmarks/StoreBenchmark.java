package dev.hookbeans.benchmarks;

import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Compares a session update with its lower bound: one prepared SQLite update with the same durability and no read. */
final class StoreBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        try (Store store = Store.in(scratch);
                Connection plainConnection = DriverManager.getConnection(
                        "jdbc:sqlite:" + scratch.resolve("bare.db") + "?journal_mode=WAL&synchronous=NORMAL");
                Statement setUp = plainConnection.createStatement()) {
            setUp.execute("create table counter as select 0 as n");
            try (PreparedStatement increment = plainConnection.prepareStatement("update counter set n = n + 1")) {
                SessionStore.Key key = new SessionStore.Key("benchmark", "session", "count");
                AtomicLong expected = new AtomicLong();
                new InterleavedTimer("One update of session state, while the journal is being written")
                        .add("bare SQLite update", increment::executeUpdate, rows -> rows == 1)
                        .add(
                                "SessionStore.update and Journal.append",
                                () -> {
                                    store.journal().append(createJournalEntry());
                                    return store.sessions()
                                            .update(key, n -> Long.toString(n == null ? 1 : Long.parseLong(n) + 1));
                                },
                                count -> Long.toString(expected.incrementAndGet())
                                        .equals(count))
                        .run(20_000, 50_000);
            }
            System.out.println("  journal entries dropped: " + store.journal().dropped());
        }
    }

    private static JournalEntry createJournalEntry() {
        return new JournalEntry(
                Instant.now(), "benchmark", "claude", "Stop", "session", null, null, "pass", 1, List.of(), null, null);
    }
}
