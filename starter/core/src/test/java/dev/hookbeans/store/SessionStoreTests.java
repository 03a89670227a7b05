package dev.hookbeans.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SessionStoreTests {

    private static final SessionStore.Key KEY = new SessionStore.Key("guard", "s1", "count");

    @TempDir
    Path dir;

    private static String increment(String count) {
        return Integer.toString(count == null ? 1 : Integer.parseInt(count) + 1);
    }

    @Test
    void unusedStoreCreatesNoFiles() {
        Store.in(dir.resolve("state")).close();
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void persistsValuesInOwnerOnlyFileUntilRemoved() throws Exception {
        Path state = dir.resolve("état ?x=1 #%");
        try (Store store = Store.in(state)) {
            assertThat(store.sessions().update(KEY, _ -> "é\n1")).isEqualTo("é\n1");
            for (String file : List.of("hookbeans.db", "hookbeans.db-wal")) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.resolve(file))))
                        .isEqualTo("rw-------");
            }
        }
        try (Store store = Store.in(state)) {
            assertThat(store.sessions().get(KEY)).contains("é\n1");
            assertThat(store.sessions().get(new SessionStore.Key("guard", "s2", "count")))
                    .isEmpty();
            store.sessions().update(KEY, _ -> null);
            assertThat(store.sessions().get(KEY)).isEmpty();
        }
    }

    @Test
    void concurrentUpdatesAreAtomic() {
        try (Store one = Store.in(dir);
                Store two = Store.in(dir)) {
            IntStream.range(0, 6)
                    .mapToObj(n -> CompletableFuture.runAsync(
                            () -> IntStream.range(0, 100)
                                    .forEach(i -> (n % 2 == 0 ? one : two)
                                            .sessions()
                                            .update(KEY, SessionStoreTests::increment)),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(one.sessions().get(KEY)).contains("600");
        }
    }

    @Test
    void retriesUpdateAfterConflictWithoutLocking() {
        try (Store store = Store.inMemory()) {
            String result = store.sessions().update(KEY, count -> {
                if (count == null) {
                    CompletableFuture.runAsync(() -> store.sessions().update(KEY, _ -> "41"))
                            .join();
                }
                return increment(count);
            });
            assertThat(result).isEqualTo("42");
        }
    }

    @Test
    void expiresValueOnlyWhenIdle() {
        TestClock clock = new TestClock();
        try (Store store =
                new Store(DatabaseLocation.MEMORY, DatabaseLocation.MEMORY, RetentionPolicy.DEFAULT, clock)) {
            store.sessions().update(KEY, _ -> "5");
            for (int week = 0; week < 2; week++) {
                clock.advance(Duration.ofDays(6));
                assertThat(store.sessions().get(KEY)).contains("5");
            }
            clock.advance(Duration.ofDays(8));
            assertThat(store.sessions().update(KEY, SessionStoreTests::increment))
                    .isEqualTo("1");
        }
    }

    @Test
    void renamesCorruptFileAndReportsItOnce() throws Exception {
        String garbage = "not a database ".repeat(500);
        Files.writeString(dir.resolve("hookbeans.db"), garbage);
        try (Store store = Store.in(dir)) {
            assertThatThrownBy(() -> store.sessions().get(KEY))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContainingAll("corrupt", "renamed to");
            assertThat(store.sessions().update(KEY, SessionStoreTests::increment))
                    .isEqualTo("1");
        }
        try (var corruptFiles = Files.newDirectoryStream(dir, "hookbeans.db.corrupt-*")) {
            assertThat(corruptFiles.iterator().next()).hasContent(garbage);
        }
    }

    @Test
    void rejectsNewerSchemaWithoutChangingIt() throws Exception {
        Path file = dir.resolve("hookbeans.db");
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement()) {
            statement.execute("create table store_version as select 'sessions' as name, 99 as version");
        }
        byte[] before = Files.readAllBytes(file);
        try (Store store = Store.in(dir)) {
            assertThatThrownBy(() -> store.sessions().get(KEY)).hasMessageContaining("newer Hookbeans");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void recreatesDeletedStateDirectory() {
        Path state = dir.resolve("state");
        try (Store store = Store.in(state);
                Store other = Store.in(state)) {
            store.sessions().update(KEY, _ -> "old");
            OwnerOnlyFiles.delete(state);
            store.sessions().update(KEY, _ -> "new");
            assertThat(other.sessions().get(KEY)).contains("new");
        }
    }

    @Test
    void omitsPasswordFromLocationText() {
        assertThat(DatabaseLocation.of("jdbc:postgresql://db/hooks?user=a&password=hunter2"))
                .hasToString("jdbc:postgresql://db/hooks");
    }
}
