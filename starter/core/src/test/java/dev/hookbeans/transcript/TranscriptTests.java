package dev.hookbeans.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.Limits;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.transcript.TranscriptLine.Assistant;
import dev.hookbeans.transcript.TranscriptLine.Other;
import dev.hookbeans.transcript.TranscriptLine.ToolCall;
import dev.hookbeans.transcript.TranscriptLine.ToolResult;
import dev.hookbeans.transcript.TranscriptLine.Unreadable;
import dev.hookbeans.transcript.TranscriptLine.User;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TranscriptTests {

    private static final Transcript CAPTURED =
            new Transcript(RepositoryFiles.resolveFile("src/rig/payloads/claude/transcript.jsonl"));

    @TempDir
    Path directory;

    @Test
    void decodesConversationAndPreservesOtherLines() throws IOException {
        List<TranscriptLine> lines = readLines(CAPTURED);
        assertThat(lines).hasSameSizeAs(Files.readAllLines(CAPTURED.file()));
        assertThat(lines.getFirst()).isInstanceOf(Other.class).returns("queue-operation", TranscriptLine::type);
        assertThat(filterByType(User.class, lines).getFirst().text()).isEqualTo("What is in the README?");
        assertThat(filterByType(Assistant.class, lines))
                .flatMap(Assistant::toolCalls)
                .map(ToolCall::name)
                .containsExactly("Read", "Bash");
        assertThat(filterByType(User.class, lines))
                .flatMap(User::toolResults)
                .map(ToolResult::isError)
                .containsExactly(false, true);
    }

    @Test
    void usageMatchesClaudeCodeTotal() {
        assertThat(CAPTURED.usage()).isEqualTo(new TokenUsage(30, 15, 0, 0));
    }

    @Test
    void countsResponseOnceWithLatestUsage() throws IOException {
        String text = IntStream.range(0, 3000)
                .mapToObj(i -> createAssistantLine("a" + i, 1)
                        + createAssistantLine("b" + i, 1)
                        + createAssistantLine("a" + i, 5))
                .collect(Collectors.joining());
        assertThat(writeTranscript(text).usage().output()).isEqualTo(3000 * 6);
    }

    @Test
    void skipsTruncatedLastLineAndReportsMalformedLine() throws IOException {
        Transcript transcript = writeTranscript(
                "\uFEFF" + createAssistantLine("a", 2) + "{oops\r\n\r\nnull\n" + createAssistantLine("b", 3) + "{\"ty");
        assertThat(readLines(transcript))
                .map(line -> line.number() + " " + line.getClass().getSimpleName())
                .containsExactly("1 Assistant", "2 Unreadable", "4 Other", "5 Assistant");
        assertThat(filterByType(Unreadable.class, readLines(transcript))
                        .getFirst()
                        .reason())
                .contains("'o'");
        assertThat(transcript.usage().output()).isEqualTo(5);
    }

    @Test
    void readsLongLinesWithoutTrailingNewline() throws IOException {
        String prompt = "é".repeat(300_000);
        String line = "{\"type\":\"user\",\"message\":{\"content\":\"" + prompt + "\"}}";
        assertThat(filterByType(User.class, readLines(writeTranscript(line + "\n" + line))))
                .map(User::text)
                .containsExactly(prompt, prompt);
    }

    @Test
    void missingFileHasNoLines() {
        assertThat(readLines(new Transcript(directory.resolve("later.jsonl")))).isEmpty();
    }

    @Test
    void rejectsLineOverLimit() throws IOException {
        Transcript transcript = writeTranscript(createAssistantLine("a", 1));
        try (var file = new RandomAccessFile(transcript.file().toFile(), "rw")) {
            file.setLength(Limits.TRANSCRIPT_LINE_BYTES + 1000L);
        }
        assertThatThrownBy(transcript::usage).hasMessageContaining("line 2 is longer than 32 MB");
    }

    private static String createAssistantLine(String id, int output) {
        return "{\"type\":\"assistant\",\"message\":{\"id\":\"%s\",\"usage\":{\"output_tokens\":%d}}}\n"
                .formatted(id, output);
    }

    private Transcript writeTranscript(String text) throws IOException {
        return new Transcript(Files.writeString(directory.resolve("session.jsonl"), text));
    }

    private static List<TranscriptLine> readLines(Transcript transcript) {
        try (var lines = transcript.lines()) {
            return lines.toList();
        }
    }

    private static <T> List<T> filterByType(Class<T> kind, List<TranscriptLine> lines) {
        return lines.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
