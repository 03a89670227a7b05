package dev.hookbeans.mcp;

import dev.hookbeans.internal.WildcardMatcher;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Evaluates the settings that allow, deny or approve MCP servers.
 *
 * @param exclusive whether {@code managed-mcp.json} exists, which blocks the servers of all other scopes
 */
record McpPolicy(JsonNode settings, boolean exclusive, PlaceholderResolver placeholders) {

    /** Returns the name of the setting or file that blocks {@code entry}, if any. */
    Optional<String> findBlockingSetting(McpEntry entry) {
        boolean managed = entry.scope() == McpScope.MANAGED;
        JsonNode pluginOnly = settings.path("strictPluginOnlyCustomization");
        if (exclusive && !managed) {
            return Optional.of("managed-mcp.json");
        }
        if (!managed
                && entry.scope() != McpScope.PLUGIN
                && (pluginOnly.asBoolean(false) || containsName(pluginOnly, "mcp"))) {
            return Optional.of("strictPluginOnlyCustomization");
        }
        if (settings.path("deniedMcpServers").valueStream().anyMatch(filter -> matchesFilter(filter, entry))) {
            return Optional.of("deniedMcpServers");
        }
        return managed || isAllowed(entry) ? Optional.empty() : Optional.of("allowedMcpServers");
    }

    boolean isRejected(McpEntry entry) {
        return entry.scope() == McpScope.PROJECT && containsName(settings.path("disabledMcpjsonServers"), entry.name());
    }

    boolean isApproved(McpEntry entry) {
        return entry.scope() != McpScope.PROJECT
                || settings.path("enableAllProjectMcpServers").asBoolean(false)
                || containsName(settings.path("enabledMcpjsonServers"), entry.name());
    }

    static boolean containsName(JsonNode names, String name) {
        return names.valueStream().anyMatch(listed -> name.equals(listed.asString("")));
    }

    /**
     * Whether the allowlist permits {@code entry}. If the allowlist has a command filter, name filters do not apply to
     * stdio servers. The same holds for URL filters and remote servers.
     */
    private boolean isAllowed(McpEntry entry) {
        JsonNode filters = settings.path("allowedMcpServers");
        String specificKey = entry.server() instanceof McpServer.Stdio ? "serverCommand" : "serverUrl";
        String key = filters.valueStream().anyMatch(filter -> filter.has(specificKey)) ? specificKey : "serverName";
        return filters.isMissingNode()
                || filters.valueStream().anyMatch(filter -> filter.has(key) && matchesFilter(filter, entry));
    }

    private boolean matchesFilter(JsonNode filter, McpEntry entry) {
        if (filter.has("serverName")) {
            return filter.path("serverName").asString().equals(entry.name());
        }
        if (entry.server() instanceof McpServer.Stdio stdio) {
            Stream<String> commandLine = Stream.concat(Stream.of(stdio.command()), stdio.args().stream());
            return expandAll(filter.path("serverCommand").valueStream().map(JsonNode::asString))
                    .equals(expandAll(commandLine));
        }
        return entry.server() instanceof McpServer.Remote remote
                && filter.has("serverUrl")
                && WildcardMatcher.matches(filter.path("serverUrl").asString(), placeholders.expand(remote.url()));
    }

    private List<String> expandAll(Stream<String> texts) {
        return texts.map(placeholders::expand).toList();
    }
}
