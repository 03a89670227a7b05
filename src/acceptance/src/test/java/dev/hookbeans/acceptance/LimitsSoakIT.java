package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.Store;
import dev.hookbeans.transcript.Transcript;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests input at and above each limit, in the structures that need the most memory. */
class LimitsSoakIT {

    @TempDir
    Path folder;

    @BeforeAll
    static void assertHeapIsLimited() {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(384L << 20);
    }

    @Test
    void enforcesEventLimits() {
        String largest = '"' + "é".repeat(Limits.EVENT_BYTES / 2 - 100) + '"';
        assertThat(dispatchToolCall("claude", "Bash", largest).answer().verdict())
                .isEqualTo(DecisionType.PASS);
        assertThat(getDenialReason("claude", "Bash", largest + " ".repeat(200))).contains("larger than 16 MiB");
        assertThat(getDenialReason("claude", "Bash", "[".repeat(1 << 20))).contains("nested deeper");
        assertThat(getDenialReason("claude", "Bash", createArrayOfEmptyObjects(5_000_000)))
                .contains(Limits.JSON_TOKENS + " tokens");
        assertThat(getDenialReason("claude", "Bash", "1".repeat(1 << 20))).contains("overlong");
    }

    @Test
    void enforcesPatchLimits() {
        String change = "*** Add File: a\\n+x\\n";
        assertThat(dispatchToolCall("codex", "apply_patch", '"' + change.repeat(Limits.CHANGES_PER_CALL) + '"')
                        .calls())
                .hasSize(Limits.CHANGES_PER_CALL);
        assertThat(getDenialReason("codex", "apply_patch", '"' + change.repeat(700_000) + '"'))
                .contains("more than " + Limits.CHANGES_PER_CALL);
        assertThat(dispatchToolCall("codex", "apply_patch", "\"*** Add File: a\\n" + "+\\n".repeat(5_000_000) + '"')
                        .failure())
                .isEmpty();
    }

    @Test
    void enforcesJsonFileLimits() throws IOException {
        assertThatThrownBy(() -> JsonDocument.read(createSparseFile("big.json", Limits.FILE_BYTES + 1L)))
                .hasMessageContaining("limit of 64 MB");
        assertThatThrownBy(() -> JsonDocument.read(writeFile("deep.json", "[".repeat(1 << 20))))
                .hasMessageContaining("limit of " + Limits.NESTING);
        assertThatThrownBy(() -> JsonDocument.read(writeFile("dense.json", createArrayOfEmptyObjects(7_000_000))))
                .hasMessageContaining("limit of " + Limits.JSON_TOKENS);
        String history = "{\"display\":\"" + "word ".repeat(200) + "\"},";
        assertThat(JsonDocument.read(writeFile("used.json", "[" + history.repeat(40_000) + "{}]"))
                        .root()
                        .size())
                .isEqualTo(40_001);
    }

    @Test
    void enforcesYamlFileLimits() throws IOException {
        assertThatThrownBy(() -> YamlDocument.read(writeFile("big.yaml", "a: " + "x".repeat(Limits.YAML_CHARS))))
                .hasMessageContaining("limit of 2 MB");
        assertThatThrownBy(() -> YamlDocument.read(writeFile("deep.yaml", "a: " + "[".repeat(1 << 20))))
                .hasMessageContaining("limit of " + Limits.NESTING);
        StringBuilder bomb = new StringBuilder("a0: &a0 [x]\n");
        for (int level = 1; level < 40; level++) {
            bomb.append("a%1$s: &a%1$s [*a%2$s, *a%2$s]\n".formatted(level, level - 1));
        }
        assertThatThrownBy(() -> YamlDocument.read(writeFile("bomb.yaml", bomb.toString())))
                .hasMessageContaining("aliases expand past");
        int items = Limits.YAML_CHARS / 4 - 1;
        assertThat(YamlDocument.read(writeFile("dense.yaml", "- a\n".repeat(items)))
                        .root()
                        .size())
                .isEqualTo(items);
    }

    @Test
    void enforcesTranscriptLimits() throws IOException {
        Transcript oversized = new Transcript(createSparseFile("endless.jsonl", 2L * Limits.TRANSCRIPT_LINE_BYTES));
        assertThatThrownBy(oversized::usage).hasMessageContaining("longer than 32 MB");
        try (var lines =
                new Transcript(writeFile("dense.jsonl", createArrayOfEmptyObjects(7_000_000) + "\n{}\n")).lines()) {
            assertThat(lines.reduce((earlier, later) -> later).orElseThrow().number())
                    .isEqualTo(2);
        }
    }

    @Test
    void enforcesPluginAndSymbolicLinkLimits() throws IOException {
        Path plugin = Files.createDirectory(folder.resolve("plugin"));
        createSparseFile("plugin/data", Limits.PLUGIN_BYTES + 1);
        assertThatThrownBy(() -> Plugin.load(plugin).definition()).hasMessageContaining("limit of 128 MB");
        Files.delete(plugin.resolve("data"));
        for (int entry = 0; entry < Limits.FOLDER_ENTRIES; entry++) {
            Files.createFile(plugin.resolve("f" + entry));
        }
        assertThatThrownBy(() -> Plugin.load(plugin).definition())
                .hasMessageContaining("limit of " + Limits.FOLDER_ENTRIES);

        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> EditPlan.write(loop, new byte[1], false))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining("symbolic links");
    }

    @Test
    void enforcesStoreLimits() {
        try (Store store = Store.in(folder)) {
            assertThatThrownBy(() -> store.sessions()
                            .update(
                                    new SessionStore.Key("a", "s", "n"),
                                    none -> "x".repeat(Limits.SESSION_VALUE_CHARS + 1)))
                    .hasMessageContaining("the limit is");
            Journal journal = store.journal();
            int entries = 3 * Limits.JOURNAL_BACKLOG;
            synchronized (journal) { // Blocks the writer thread, as a slow disk would.
                for (int i = 0; i < entries; i++) {
                    String payload = i % 100 == 0 ? "x".repeat(1 << 20) : null;
                    journal.append(new JournalEntry(
                            Instant.now(),
                            "a",
                            "claude",
                            "Stop",
                            "s",
                            "/p",
                            null,
                            "pass",
                            1,
                            List.of(),
                            null,
                            payload));
                }
            }
            assertThat(journal.dropped()).isEqualTo(entries - Limits.JOURNAL_BACKLOG);
            assertThat(journal.findLatest(Map.of(), 1).get(0).id()).isEqualTo(Limits.JOURNAL_BACKLOG);
        }
    }

    private static String createArrayOfEmptyObjects(int count) {
        return "[" + "{},".repeat(count) + "{}]";
    }

    private String getDenialReason(String agent, String tool, String command) {
        Outcome result = dispatchToolCall(agent, tool, command);
        assertThat(result.answer().verdict()).isEqualTo(DecisionType.DENY);
        return result.answer().reason();
    }

    private Outcome dispatchToolCall(String agent, String tool, String command) {
        Hook guard = Hook.on(PreToolUse.class).decide(event -> PreToolUse.pass());
        byte[] payload = """
            {"session_id":"one","cwd":"/p","hook_event_name":"PreToolUse","tool_name":"%s","tool_input":{"command":%s}}""".formatted(tool, command).getBytes(StandardCharsets.UTF_8);
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = new Dispatcher(List.of(guard), store, DispatchOptions.of("limits"))) {
            return dispatcher.dispatch(
                    new DispatchRequest(AgentProfile.named(agent), payload, UserEnvironment.isolated(folder)));
        }
    }

    private Path writeFile(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Creates a sparse file of {@code size} bytes. */
    private Path createSparseFile(String name, long size) throws IOException {
        try (var file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(size);
        }
        return folder.resolve(name);
    }
}
