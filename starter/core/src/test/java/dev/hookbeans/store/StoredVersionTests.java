package dev.hookbeans.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.store.JournalEntry.HookExecution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in {@code version-1} were written with the first schema, and must open in every later version. */
class StoredVersionTests {

    private static final Instant WRITTEN = Instant.parse("2027-01-02T18:01:06.318Z");

    @TempDir
    Path dir;

    private DatabaseLocation copyFixture(String name) throws IOException {
        try (InputStream stored = getClass().getResourceAsStream("version-1/" + name)) {
            Files.copy(stored, dir.resolve(name));
        }
        return DatabaseLocation.ofFile(dir.resolve(name));
    }

    @Test
    void readsAndWritesVersion1Store() throws IOException {
        List<HookExecution> executions = List.of(new HookExecution("Shell#history", "deny", 200, "No force."));
        JournalEntry entry = new JournalEntry(
                WRITTEN,
                "guard",
                "claude",
                "PreToolUse",
                "s1",
                "/code/shop",
                "Bash",
                "deny",
                250,
                executions,
                null,
                "{}");
        Clock then = Clock.fixed(WRITTEN, ZoneOffset.UTC);
        try (Store store =
                new Store(copyFixture("hookbeans.db"), copyFixture("journal.db"), RetentionPolicy.DEFAULT, then)) {
            assertThat(store.sessions().update(new SessionStore.Key("guard", "s1", "count"), count -> count + "!"))
                    .isEqualTo("3!");
            store.journal().append(entry);
            assertThat(store.journal().find(1).orElseThrow().entry()).isEqualTo(entry);
            assertThat(store.journal().find(2).orElseThrow().entry()).isEqualTo(entry);
        }
    }
}
