package dev.hookbeans.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.internal.KnownSecrets;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class KnownSecretsMaskingTests {

    private static final String SECRET = "bbbSECRETbbb222";

    @BeforeAll
    static void addSecret() {
        KnownSecrets.add(SECRET);
    }

    @Test
    void masksLogLine() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();

        KnownSecrets.createMaskingStream(new PrintStream(log, true, UTF_8)).print("é " + SECRET);

        assertThat(log.toString(UTF_8)).isEqualTo("é ********");
    }

    @Test
    void masksJournalEntry() {
        var execution = new JournalEntry.HookExecution("Policy#check", "failed", 1, "with " + SECRET);

        var entry = new JournalEntry(
                Instant.EPOCH,
                "guard",
                "claude",
                "Stop",
                null,
                null,
                null,
                "error",
                1,
                List.of(execution),
                SECRET,
                SECRET);

        assertThat(entry.toString()).contains("with ********").doesNotContain(SECRET);
    }
}
