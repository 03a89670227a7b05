package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.PostgresServer;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** The store on a real PostgreSQL. */
class PostgresStoreClientIT {

    private static TestEnvironment testEnvironment;
    private static PostgresServer postgres;

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(HookbeansAutoConfiguration.class))
            .withBean(UserEnvironment.class, () -> UserEnvironment.isolated(testEnvironment.getRoot()));

    @BeforeAll
    static void startServer(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory);
        postgres = PostgresServer.start(testEnvironment);
    }

    @AfterAll
    static void stopServer() {
        postgres.close();
        testEnvironment.close();
    }

    @Test
    void noUpdateFailsAfterRestart() {
        try (Store store = Store.at(postgres.getJdbcUrl())) {
            incrementConcurrently(store, "restart");
            postgres.restart();

            assertThat(incrementConcurrently(store, "restart")).isEqualTo("64");
        }
    }

    /** HikariCP does not validate a connection that was used in the last 500 ms. */
    @Test
    void retriesOnConnectionsThatWereJustClosed() throws Exception {
        try (Store store = Store.at(postgres.getJdbcUrl());
                var connection = DriverManager.getConnection(postgres.getJdbcUrl());
                var statement = connection.createStatement()) {
            incrementConcurrently(store, "closed");
            statement.execute("""
                    select pg_terminate_backend(pid) from pg_stat_activity
                    where pid <> pg_backend_pid() and backend_type = 'client backend'""");

            assertThat(incrementConcurrently(store, "closed")).isEqualTo("64");
        }
    }

    @Test
    void batchedEntriesKeepTheirOwnPartsAndPayloads() {
        try (Store store = Store.at(postgres.getJdbcUrl())) {
            List<JournalEntry> expected = IntStream.range(0, 300)
                    .mapToObj(index -> new JournalEntry(
                            Instant.ofEpochMilli(System.currentTimeMillis()),
                            "guard",
                            "claude",
                            "PreToolUse",
                            "s" + index,
                            null,
                            index % 2 == 0 ? null : "Bash",
                            "deny",
                            index,
                            List.of(new JournalEntry.HookExecution("Guard#check", "deny", index, "reason " + index)),
                            null,
                            "payload " + index))
                    .toList();
            expected.forEach(store.journal()::append);

            assertThat(store.journal().findLatest(Map.of(), 300).reversed())
                    .map(row -> store.journal().find(row.id()).orElseThrow().entry())
                    .isEqualTo(expected);
        }
    }

    @Test
    void usesHostDataSourceWithoutAutoCommit() {
        runner.withPropertyValues("hookbeans.store.data-source=hostPool")
                .withBean("hostPool", HikariDataSource.class, () -> {
                    HikariDataSource pool = new HikariDataSource();
                    pool.setJdbcUrl(postgres.getJdbcUrl());
                    pool.setAutoCommit(false);
                    return pool;
                })
                .run(context -> incrementConcurrently(context.getBean(Store.class), "host"));

        try (Store store = Store.at(postgres.getJdbcUrl())) {
            assertThat(incrementConcurrently(store, "host")).isEqualTo("64");
        }
    }

    @Test
    void publishesNoDataSource() {
        runner.withPropertyValues("hookbeans.store.url=" + postgres.getJdbcUrl())
                .run(context -> assertThat(context).hasSingleBean(Store.class).doesNotHaveBean(DataSource.class));
    }

    @Test
    void connectionFailureNamesCauseButNoPassword() {
        try (Store store = Store.at(postgres.getJdbcUrl().replace("/postgres?", "/absent?password=hunter2&"))) {
            assertThatThrownBy(() -> store.sessions().get(new SessionStore.Key("guard", "s", "count")))
                    .hasMessageContaining("\"absent\" does not exist")
                    .hasMessageNotContaining("hunter2");
        }
    }

    private static String incrementConcurrently(Store store, String session) {
        SessionStore.Key key = new SessionStore.Key("guard", session, "count");
        try (var threads = Executors.newFixedThreadPool(8)) {
            for (int index = 0; index < 32; index++) {
                threads.execute(() -> store.sessions()
                        .update(key, count -> Integer.toString(count == null ? 1 : Integer.parseInt(count) + 1)));
            }
        }
        return store.sessions().get(key).orElseThrow();
    }
}
