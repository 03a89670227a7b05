package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/** The input of the WebFetch tool: the URL to fetch, and the prompt to apply to its content. */
@Tool("WebFetch")
public record WebFetchInput(String url, @Nullable String prompt) implements ToolInput {
    public WebFetchInput withUrl(String url) {
        return new WebFetchInput(url, prompt);
    }
}
