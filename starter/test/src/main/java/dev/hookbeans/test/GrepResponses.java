package dev.hookbeans.test;

import dev.hookbeans.event.internal.EventCodec;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the response of Grep, whose fields depend on the input's {@code output_mode}. */
final class GrepResponses {

    private GrepResponses() {}

    static boolean hasOtherMode(JsonNode event) {
        return !getMode(event).equals(event.at("/tool_response/mode").asString(""));
    }

    static String getText(JsonNode response) {
        return response.has("content")
                ? response.path("content").asString("")
                : response.path("filenames")
                        .valueStream()
                        .map(JsonNode::asString)
                        .collect(Collectors.joining("\n"));
    }

    /**
     * Creates the response to {@code event} from {@code text}. In count mode, each line of {@code text} is
     * {@code FILE:COUNT}.
     */
    static ObjectNode createResponse(JsonNode event, String text) {
        String mode = getMode(event);
        List<String> lines = text.lines().toList();
        ObjectNode response =
                EventCodec.getMapper().createObjectNode().put("mode", mode).put("numFiles", lines.size());
        response.putArray("filenames");
        return switch (mode) {
            case "content" ->
                response.put("numFiles", 0)
                        .put("content", text)
                        .put("numLines", lines.size())
                        .put("totalLines", lines.size());
            case "count" -> response.put("content", text).put("numMatches", sumCounts(lines));
            default -> response.put("totalFiles", lines.size()).set("filenames", EventCodec.toTree(lines));
        };
    }

    private static int sumCounts(List<String> lines) {
        return lines.stream()
                .map(line -> line.substring(line.lastIndexOf(':') + 1))
                .filter(count -> count.matches("\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .sum();
    }

    private static String getMode(JsonNode event) {
        return event.at("/tool_input/output_mode").stringValueOpt().orElse("files_with_matches");
    }
}
