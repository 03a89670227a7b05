package dev.hookbeans.store;

import dev.hookbeans.internal.KnownSecrets;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A journal record of one event and its decision.
 *
 * @param decision one of {@link #DECISIONS}
 * @param micros the duration in microseconds
 * @param parts the execution of each hook, in order
 * @param note a message from Hookbeans itself, such as why the input was unreadable
 * @param payload the raw event; only while the journal {@linkplain Journal#isRecording() is recording}
 */
public record JournalEntry(
        Instant at,
        String application,
        String agent,
        String event,
        @Nullable String session,
        @Nullable String project,
        @Nullable String tool,
        String decision,
        long micros,
        List<HookExecution> parts,
        @Nullable String note,
        @Nullable String payload) {

    public static final List<String> DECISIONS = List.of(
            "pass",
            "allow",
            "ask",
            "defer",
            "deny",
            "block",
            "rewrite",
            "context",
            "replace",
            "answer",
            "would-allow",
            "would-ask",
            "would-defer",
            "would-deny",
            "would-block",
            "would-rewrite",
            "would-context",
            "would-replace",
            "would-answer",
            "error");

    /**
     * The execution of one hook.
     *
     * @param hook such as {@code ShellPolicy#keepHistory}
     * @param outcome a decision, {@code failed} or {@code timeout}
     * @param detail the failure, or the hook's reason or context; text from the hook only while the journal is
     *     recording
     */
    public record HookExecution(
            String hook,
            String outcome,
            long micros,
            @Nullable String detail) {

        public HookExecution {
            detail = KnownSecrets.maskNullable(detail);
        }
    }

    public JournalEntry {
        parts = List.copyOf(parts);
        note = KnownSecrets.maskNullable(note);
        payload = KnownSecrets.maskNullable(payload);
    }
}
