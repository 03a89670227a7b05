package dev.hookbeans.event.tool;

import java.util.List;

/** The input of the WebSearch tool: a query and its domain filters. */
@Tool("WebSearch")
public record WebSearchInput(String query, List<String> allowedDomains, List<String> blockedDomains)
        implements ToolInput {
    public WebSearchInput withQuery(String query) {
        return new WebSearchInput(query, allowedDomains, blockedDomains);
    }

    public WebSearchInput withAllowedDomains(List<String> allowedDomains) {
        return new WebSearchInput(query, allowedDomains, blockedDomains);
    }

    public WebSearchInput withBlockedDomains(List<String> blockedDomains) {
        return new WebSearchInput(query, allowedDomains, blockedDomains);
    }
}
