package dev.hookbeans.event.tool;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The results of a web search.
 *
 * @param results each either text, or an object whose {@code content} lists hits with {@code title} and {@code url}
 */
@Tool("WebSearch")
public record WebSearchResponse(String query, List<JsonNode> results, double durationSeconds) implements ToolResponse {
    public WebSearchResponse withResults(List<JsonNode> results) {
        return new WebSearchResponse(query, results, durationSeconds);
    }
}
