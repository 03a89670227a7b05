package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/**
 * The response of the WebFetch tool.
 *
 * @param code the HTTP status
 */
@Tool("WebFetch")
public record WebFetchResponse(
        String url, int code, @Nullable String codeText, String result, long bytes, long durationMs)
        implements ToolResponse {
    public WebFetchResponse withResult(String result) {
        return new WebFetchResponse(url, code, codeText, result, bytes, durationMs);
    }
}
