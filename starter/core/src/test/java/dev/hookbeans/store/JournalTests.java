package dev.hookbeans.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.Journal.StoredEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTests {

    private final TestClock clock = new TestClock();

    @TempDir
    Path dir;

    private JournalEntry createEntry(String session, String decision, String hook, String payload) {
        List<HookExecution> executions = List.of(
                new HookExecution("Audit#log", "pass", 3, null), new HookExecution(hook, decision, 40, "because"));
        return new JournalEntry(
                clock.instant(),
                "guard",
                "claude",
                "PreToolUse",
                session,
                "/p",
                "Bash",
                decision,
                50,
                executions,
                null,
                payload);
    }

    private static List<Long> getIds(List<StoredEntry> rows) {
        return rows.stream().map(StoredEntry::id).toList();
    }

    @Test
    void closeFlushesQueuedEntries() {
        JournalEntry entry = createEntry("s1", "deny", "Shell#history", "{\"a\":1}");
        try (Store store = Store.in(dir)) {
            store.journal().append(entry);
        }
        try (Store store = Store.in(dir)) {
            assertThat(store.journal().find(1)).contains(new StoredEntry(1, entry, true));
            assertThat(store.journal()
                            .findLatest(Map.of(), 9)
                            .getFirst()
                            .entry()
                            .payload())
                    .isNull();
        }
    }

    @Test
    void combinesFiltersAndPaginates() {
        try (Store store = Store.inMemory()) {
            Journal journal = store.journal();
            for (int i = 1; i <= 12; i++) {
                journal.append(
                        createEntry("s" + i % 2, i % 3 == 0 ? "deny" : "pass", i > 8 ? "Late#b" : "Early#a", null));
            }
            assertThat(getIds(journal.findLatest(Map.of(), 3))).containsExactly(12L, 11L, 10L);
            assertThat(getIds(journal.findBefore(10, Map.of(FilterField.DECISION, "deny"), 2)))
                    .containsExactly(9L, 6L);
            assertThat(getIds(journal.findLatest(Map.of(FilterField.HOOK, "Early#a", FilterField.PROJECT, "/p"), 2)))
                    .containsExactly(8L, 7L);
            assertThat(getIds(journal.findLatest(Map.of(FilterField.HOOK, "Late#b", FilterField.SESSION, "s1"), 9)))
                    .containsExactly(11L, 9L);
            assertThat(journal.findLatest(Map.of(FilterField.AGENT, "' or 1=1 --"), 9))
                    .isEmpty();
            assertThat(journal.listFilterValues(FilterField.HOOK, 9))
                    .containsExactlyInAnyOrder("Audit#log", "Early#a", "Late#b");
        }
    }

    @Test
    void recordingStatePropagatesToOtherStores() {
        try (Store console = Store.in(dir);
                Store application = Store.in(dir)) {
            assertThat(application.journal().isRecording()).isFalse();
            console.journal().recordFor(Duration.ofHours(1));
            await().atMost(Duration.ofMinutes(1)).until(application.journal()::isRecording);
            console.journal().recordFor(Duration.ZERO);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !application.journal().isRecording());
        }
    }

    @Test
    void retentionDeletesPayloadsThenEntriesByAgeAndCount() {
        RetentionPolicy retention = new RetentionPolicy(Duration.ofDays(1), Duration.ofDays(10), 3, Duration.ofDays(1));
        try (Store store = new Store(DatabaseLocation.MEMORY, DatabaseLocation.MEMORY, retention, clock)) {
            Journal journal = store.journal();
            for (int i = 0; i < 4; i++) {
                journal.append(createEntry("s", "deny", "A#a", "secret"));
            }
            journal.flush();
            clock.advance(Duration.ofDays(2));
            journal.append(createEntry("s", "deny", "A#a", "fresh"));
            assertThat(getIds(journal.findLatest(Map.of(), 9))).containsExactly(5L, 4L, 3L);
            assertThat(journal.find(4).orElseThrow().toString()).doesNotContain("secret", "because");
            assertThat(journal.find(5).orElseThrow().entry().payload()).isEqualTo("fresh");

            clock.advance(Duration.ofDays(9));
            journal.append(createEntry("s", "pass", "A#a", null));
            assertThat(getIds(journal.findLatest(Map.of(), 9))).containsExactly(6L, 5L);
        }
    }

    @Test
    void countsDroppedEntriesAfterStoreRecovers() throws Exception {
        Path state = Files.writeString(dir.resolve("state"), "a file instead of a directory");
        try (Store store = Store.in(state)) {
            store.journal().append(createEntry("s", "pass", "A#a", null));
            store.journal().flush();
            Files.delete(state);
        }
        try (Store store = Store.in(state)) {
            assertThat(store.journal().dropped()).isEqualTo(1);
        }
    }

    @Test
    void firstCallSeesThatRecordingIsOn() {
        try (Store console = Store.in(dir);
                Store application = Store.in(dir)) {
            console.journal().recordFor(Duration.ofHours(1));

            assertThat(application.journal().isRecording()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "expired"})
    void removedPayloadsAreInNoFile(String removal) throws IOException {
        DatabaseLocation location = DatabaseLocation.ofFile(dir.resolve("journal.db"));
        Files.writeString(dir.resolve("journal.db.corrupt-1-wal"), "secret-text");
        try (Store application = new Store(location, location, RetentionPolicy.DEFAULT, clock);
                Store console = new Store(location, location, RetentionPolicy.DEFAULT, clock)) {
            for (int index = 0; index < 1_000; index++) {
                application
                        .journal()
                        .append(createEntry("s", "deny", "A#a", "secret-text".repeat(1 + index * 37 % 900)));
            }
            application.journal().flush();
            assertThat(readAllFiles().contains("secret-text")).isTrue();

            if (removal.equals("deleted")) {
                assertThat(console.journal().deletePayloads()).isEqualTo(1_000);
            } else {
                clock.advance(Duration.ofDays(2));
                assertThat(application.journal().findLatest(Map.of(), 1)).hasSize(1);
            }

            assertThat(Stream.of("secret-text", "because").filter(readAllFiles()::contains))
                    .isEmpty();
        }
    }

    private String readAllFiles() throws IOException {
        StringBuilder content = new StringBuilder();
        for (File file : dir.toFile().listFiles()) {
            content.append(Files.readString(file.toPath(), StandardCharsets.ISO_8859_1));
        }
        return content.toString();
    }

    @Test
    void logsCauseOfDroppedEntriesOnce() throws IOException {
        List<String> messages = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger(Journal.class.getName());
        logger.setFilter(logRecord -> !messages.add(logRecord.getMessage()));
        try (Store store = Store.in(Files.writeString(dir.resolve("state"), "not a directory"))) {
            store.journal().append(createEntry("s", "pass", "A#a", null));
            store.journal().flush();
        } finally {
            logger.setFilter(null);
        }

        assertThat(messages).singleElement().asString().contains("dropped", "cannot be opened");
    }
}
