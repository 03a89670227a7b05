package dev.hookbeans.agent.internal;

import dev.hookbeans.event.internal.EventCodec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Converts between the text results of other agents and the structured tool responses of Claude Code. */
final class ToolResponseConverter {

    private ToolResponseConverter() {}

    static JsonNode toResponse(ToolInvocation call, String text) {
        ObjectNode response = AgentAdapter.createObjectNode();
        String path = call.getInputText("file_path");
        switch (call.tool()) {
            case "Bash" -> response.put("stdout", text).put("stderr", "").put("interrupted", false);
            case "Read" ->
                response.put("type", "text")
                        .putObject("file")
                        .put("filePath", path)
                        .put("content", text);
            // Agents do not report whether the file existed.
            case "Write" ->
                response.put("type", "update").put("filePath", path).put("content", call.getInputText("content"));
            case "Edit" ->
                response.put("filePath", path)
                        .put("oldString", call.getInputText("old_string"))
                        .put("newString", call.getInputText("new_string"));
            case "Glob" ->
                text.lines()
                        .forEach(response.put("numFiles", text.lines().count()).putArray("filenames")::add);
            case "Grep" -> response.put("mode", "content").put("content", text);
            case "Agent" -> response.put("status", "completed").set("content", toTextBlocks(text));
            case "WebFetch" -> response.put("url", call.getInputText("url")).put("result", text);
            case "WebSearch" ->
                response.put("query", call.getInputText("query"))
                        .putArray("results")
                        .add(text);
            case "Skill" -> response.put("success", true).put("commandName", call.getInputText("skill"));
            default -> {
                return call.tool().startsWith("mcp__") ? toTextBlocks(text) : StringNode.valueOf(text);
            }
        }
        return response;
    }

    /** Extracts the output text of {@code response}; empty for tools such as Write, whose response has none. */
    static Optional<String> extractText(JsonNode response) {
        if (response.isString() || response.isArray()) {
            return Optional.of(joinText(response));
        }
        if (response.has("filePath")) {
            return Optional.empty();
        }
        List<JsonNode> parts = Stream.of(
                        "/stdout", "/stderr", "/file/content", "/content", "/result", "/results", "/filenames")
                .map(response::at)
                .filter(part -> part.isString() || part.isArray())
                .toList();
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        parts.stream().map(ToolResponseConverter::joinText).collect(Collectors.joining()));
    }

    /** Returns {@code content} if it is a string, or its strings or text blocks joined with newlines. */
    static String joinText(JsonNode content) {
        if (content.isArray()) {
            return content.valueStream().map(ToolResponseConverter::joinText).collect(Collectors.joining("\n"));
        }
        return (content.isObject() ? content.path("text") : content)
                .stringValueOpt()
                .orElse("");
    }

    static ArrayNode toTextBlocks(String text) {
        ArrayNode blocks = JsonNodeFactory.instance.arrayNode();
        blocks.addObject().put("type", "text").put("text", text);
        return blocks;
    }

    /** Parses {@code result} as a JSON object; returns a missing node if it is not one. */
    static JsonNode parseJsonObject(String result) {
        try {
            return result.startsWith("{") ? EventCodec.getMapper().readTree(result) : MissingNode.getInstance();
        } catch (JacksonException _) {
            return MissingNode.getInstance();
        }
    }
}
