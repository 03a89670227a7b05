package dev.hookbeans.mcp;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.mcp.internal.McpFindingType;
import dev.hookbeans.mcp.internal.McpServerDefinitions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The MCP servers of all scopes, and which of them a session starts. Immutable. */
public final class McpServers {

    /** Whether a defined server starts, and if not, why. */
    public enum Status {
        ACTIVE,
        /** A project's server: a headless session starts it, an interactive one asks first. */
        NEEDS_APPROVAL,
        /** A scope with higher precedence, or a nearer file, defines the same name. */
        SHADOWED,
        /** The server is listed in {@code disabledMcpServers} or {@code disabledMcpjsonServers}. */
        DISABLED,
        /** A policy setting or {@code managed-mcp.json} blocks the server. */
        BLOCKED;

        public boolean starts() {
            return this == ACTIVE || this == NEEDS_APPROVAL;
        }
    }

    /** A server definition and its resolved status. */
    public record ConfiguredServer(McpEntry entry, Status status) {}

    /**
     * The inputs from settings and plugins that server resolution needs.
     *
     * @param settings the effective settings
     * @param variables the {@code env} values from settings that Claude Code uses to expand placeholders
     * @param others the servers of enabled plugins and of managed settings
     */
    public record ResolutionContext(JsonNode settings, Map<String, String> variables, List<McpEntry> others) {}

    private final List<ConfiguredServer> all = new ArrayList<>();
    private final Map<String, McpEntry> started = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> claimedNames = new HashSet<>();
    private final PlaceholderResolver placeholders;
    private JsonNode projectState = MissingNode.getInstance();

    private McpServers(Path root, UserEnvironment environment, ResolutionContext context, FileView files) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.putAll(context.variables());
        // This variable is set when Hookbeans runs as a hook, but not in the session that starts the servers.
        variables.remove("CLAUDE_PROJECT_DIR");
        placeholders = new PlaceholderResolver(variables);

        Path managed = environment.managedDir().resolve("managed-mcp.json");
        List<McpEntry> entries = new ArrayList<>(
                collectFindingsAndGetEntries(McpServerDefinitions.read(managed, McpScope.MANAGED, files)));
        Path start = files.toRealPath(root);
        for (Path directory = start; directory != null; directory = directory.getParent()) {
            Path file = (directory.equals(start) ? root : directory).resolve(".mcp.json");
            entries.addAll(collectFindingsAndGetEntries(McpServerDefinitions.read(file, McpScope.PROJECT, files)));
        }
        String project = JsonDocument.pointer("/projects", GitRepositories.getProjectKey(start, files::isFile));
        entries.addAll(collectFindingsAndGetEntries(
                McpServerDefinitions.read(environment.claudeStateFile(), files, state -> readState(state, project))));
        entries.addAll(context.others());
        entries.sort(Comparator.comparing(McpEntry::scope).reversed());

        McpPolicy policy = new McpPolicy(context.settings(), files.isFile(managed), placeholders);
        entries.forEach(entry -> all.add(new ConfiguredServer(entry, evaluateStatus(entry, policy))));
    }

    /** Reads the servers of a session started in {@code root}. */
    public static McpServers load(Path root, UserEnvironment environment, ResolutionContext context, FileView files) {
        return new McpServers(root, environment, context, files);
    }

    /** All valid definitions, in descending order of precedence. */
    public List<ConfiguredServer> all() {
        return List.copyOf(all);
    }

    /** The servers that a headless session starts. */
    public List<McpEntry> started() {
        return List.copyOf(started.values());
    }

    /** The started server of this name. */
    public Optional<McpEntry> get(String name) {
        return Optional.ofNullable(started.get(name));
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** Expands the placeholders in {@code text} as Claude Code does in a command, argument, URL or value. */
    public String expand(String text) {
        return placeholders.expand(text);
    }

    private McpServerDefinitions readState(JsonDocument state, String project) {
        projectState = state.at(project);
        List<McpEntry> entries = new ArrayList<>(collectFindingsAndGetEntries(
                McpServerDefinitions.read(state, project + "/mcpServers", McpScope.LOCAL)));
        entries.addAll(collectFindingsAndGetEntries(McpServerDefinitions.read(state, "/mcpServers", McpScope.USER)));
        return new McpServerDefinitions(entries, List.of());
    }

    private List<McpEntry> collectFindingsAndGetEntries(McpServerDefinitions block) {
        findings.addAll(block.findings());
        return block.entries();
    }

    private Status evaluateStatus(McpEntry entry, McpPolicy policy) {
        boolean inProject = entry.scope() == McpScope.PROJECT;
        // A rejected project server does not shadow a server of the same name in a lower scope.
        if (policy.isRejected(entry) || (inProject && isListedInProjectState("disabledMcpjsonServers", entry))) {
            return Status.DISABLED;
        }
        if (!claimedNames.add(entry.name())) {
            return Status.SHADOWED;
        }
        if (isListedInProjectState("disabledMcpServers", entry)) {
            return Status.DISABLED;
        }
        Optional<String> blockingSetting = policy.findBlockingSetting(entry);
        if (blockingSetting.isPresent()) {
            findings.add(McpFindingType.MCP_SERVER_BLOCKED.createFinding(
                    entry.origin(),
                    "`" + blockingSetting.get() + "` keeps the server `" + entry.name() + "` from starting.",
                    "Remove the server, or ask whoever set the policy."));
            return Status.BLOCKED;
        }
        started.put(entry.name(), entry);
        findings.addAll(placeholders.checkPlaceholders(entry));
        boolean approved = policy.isApproved(entry) || isListedInProjectState("enabledMcpjsonServers", entry);
        return approved ? Status.ACTIVE : Status.NEEDS_APPROVAL;
    }

    private boolean isListedInProjectState(String listKey, McpEntry entry) {
        return McpPolicy.containsName(projectState.path(listKey), entry.name());
    }
}
