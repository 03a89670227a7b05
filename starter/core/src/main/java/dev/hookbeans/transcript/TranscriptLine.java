package dev.hookbeans.transcript;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One line of a transcript. User and assistant messages are typed; every other line type is {@link Other}. */
public sealed interface TranscriptLine {

    /** The line number, starting at 1. */
    long number();

    /** The complete JSON, including fields that have no accessor. */
    JsonNode json();

    default String type() {
        return json().path("type").asString("");
    }

    default Optional<Instant> timestamp() {
        try {
            return json().path("timestamp").stringValueOpt().map(Instant::parse);
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }

    /** Whether a subagent, not the main conversation, wrote the line. */
    default boolean isSidechain() {
        return json().path("isSidechain").asBoolean(false);
    }

    /** A prompt, or the results of tool calls, which Claude Code also records as the user's turn. */
    record User(long number, JsonNode json) implements TranscriptLine {

        public String text() {
            return extractText(getContent(json));
        }

        public List<ToolResult> toolResults() {
            return streamBlocks(getContent(json), "tool_result")
                    .map(block -> new ToolResult(
                            block.path("tool_use_id").asString(""),
                            extractText(block.path("content")),
                            block.path("is_error").asBoolean(false)))
                    .toList();
        }
    }

    /** A segment of a model response. One response spans several lines, each of which repeats its id and usage. */
    record Assistant(long number, JsonNode json) implements TranscriptLine {

        public String messageId() {
            return json.path("message").path("id").asString("");
        }

        public String model() {
            return json.path("message").path("model").asString("");
        }

        public String text() {
            return extractText(getContent(json));
        }

        public List<ToolCall> toolCalls() {
            return streamBlocks(getContent(json), "tool_use")
                    .map(block -> new ToolCall(
                            block.path("id").asString(""), block.path("name").asString(""), block.path("input")))
                    .toList();
        }

        /** The usage of the entire response. To sum responses, use {@link Transcript#usage()}. */
        public TokenUsage usage() {
            return TokenUsage.of(json.path("message").path("usage"));
        }
    }

    /** Attachments, summaries, metadata and line types newer than this library. */
    record Other(long number, JsonNode json) implements TranscriptLine {}

    /** A complete line that is not valid JSON. The other lines are still read. */
    record Unreadable(long number, String reason) implements TranscriptLine {

        @Override
        public JsonNode json() {
            return MissingNode.getInstance();
        }
    }

    /** A tool call that the model requested. */
    record ToolCall(String id, String name, JsonNode input) {}

    /** The result of the tool call whose id is {@code toolCallId}. */
    record ToolResult(String toolCallId, String text, boolean isError) {}

    private static JsonNode getContent(JsonNode line) {
        return line.path("message").path("content");
    }

    private static Stream<JsonNode> streamBlocks(JsonNode content, String type) {
        return content.valueStream()
                .filter(block -> type.equals(block.path("type").asString("")));
    }

    private static String extractText(JsonNode content) {
        return content.stringValueOpt()
                .orElseGet(() -> streamBlocks(content, "text")
                        .map(block -> block.path("text").asString(""))
                        .collect(Collectors.joining("\n")));
    }
}
