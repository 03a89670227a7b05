package dev.hookbeans.plugin;

import static dev.hookbeans.plugin.internal.PluginFindingType.*;

import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.internal.McpServerDefinitions;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.settings.internal.HookSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Loads a plugin's hooks, servers, monitors and settings: first from the default files, then from the manifest. */
final class PluginConfigLoader {

    private static final Pattern OPTION_REFERENCE = Pattern.compile("\\$\\{user_config\\.(\\w+)}");

    final List<HookEntry> hooks = new ArrayList<>();
    final Map<String, McpEntry> mcpServers = new LinkedHashMap<>();
    final Map<String, JsonSection> lspServers = new LinkedHashMap<>();
    final List<JsonSection> monitors = new ArrayList<>();

    private final PluginLayout layout;
    private final FileView files;
    private final PluginFindingCollector pluginFindings;
    private final ManifestPathResolver pathResolver;

    PluginConfigLoader(PluginLayout layout, PluginFindingCollector pluginFindings) {
        this.layout = layout;
        this.files = layout.getFiles();
        this.pluginFindings = pluginFindings;
        this.pathResolver = new ManifestPathResolver(layout.root(), files, pluginFindings);
        loadSources("hooks", "hooks/hooks.json", this::loadHooksFile, this::loadHooks);
        loadSources("mcpServers", ".mcp.json", this::loadMcpFile, this::loadInlineMcpServers);
        loadSources(
                "lspServers",
                ".lsp.json",
                file -> readJsonFile(file, "None of its language servers starts.")
                        .ifPresent(all -> loadLspServers(all, false)),
                inline -> loadLspServers(inline, true));
        loadMonitors();
        checkSettings();
        checkReferences();
    }

    /**
     * Passes the default file and each file declared under {@code key} to {@code fromFile}, and each inline object to
     * {@code inline}.
     */
    private void loadSources(String key, String defaultPath, Consumer<Path> fromFile, Consumer<JsonSection> inline) {
        Path defaultFile = layout.root().resolve(defaultPath);
        Set<Path> read = new HashSet<>(Set.of(defaultFile));
        if (files.exists(defaultFile)) {
            fromFile.accept(defaultFile);
        }
        for (JsonSection declaration : layout.getDeclarations()) {
            for (JsonSection item : declaration.getChild(key).getItems()) {
                if (item.getJson().isObject()) {
                    inline.accept(item);
                }
                pathResolver.resolvePath(item, key).ifPresent(file -> {
                    if (read.add(file)) {
                        fromFile.accept(file);
                    } else {
                        pluginFindings.add(PLUGIN_PATH_REPEATED.createFinding(
                                item.getOrigin(),
                                "This file is loaded anyway. It loads once, but older Claude Code versions report it as a duplicate.",
                                "Remove it from `" + key + "`."));
                    }
                });
            }
        }
    }

    private Optional<JsonSection> readJsonFile(Path file, String consequence) {
        return pluginFindings
                .readJson(files, file, PLUGIN_CONFIG_INVALID, consequence)
                .map(document -> new JsonSection(document, ""));
    }

    private void loadHooksFile(Path file) {
        String consequence = "None of its hooks runs.";
        readJsonFile(file, consequence).ifPresent(rootSection -> {
            JsonNode json = rootSection.getJson();
            FindingCollector collector = new FindingCollector(rootSection.document());
            collector.addDuplicates(PLUGIN_DUPLICATE_KEY, "");
            if (json.has("description") && !json.get("description").isString()) {
                collector.add(
                        PLUGIN_CONFIG_INVALID,
                        "/description",
                        "`description` must be text. Claude Code's validator rejects the file.",
                        "Write a description, or remove the key.");
            }
            if (json.has("hooks") || json.has("modules")) {
                loadHooks(rootSection.getChild("hooks"));
                HookSettings.getEventNames().stream()
                        .filter(json::has)
                        .forEach(event -> collector.add(
                                PLUGIN_CONFIG_INVALID,
                                "/" + event,
                                "`" + event + "` is outside `hooks`, so it never runs.",
                                "Move it inside."));
            } else {
                boolean lacksOnlyWrapper = !json.isEmpty()
                        && json.isObject()
                        && HookSettings.getEventNames().containsAll(json.propertyNames());
                collector.add(
                        PLUGIN_CONFIG_INVALID,
                        "",
                        "The file has no `hooks`. " + consequence,
                        "Write {\"hooks\": {…}}.",
                        edit -> lacksOnlyWrapper ? edit.set("", Map.of("hooks", json)) : edit);
            }
            pluginFindings.addAll(collector.getFindings());
        });
    }

    private void loadHooks(JsonSection block) {
        if (block.getJson().size() == 1 && block.getJson().path("hooks").isObject()) {
            pluginFindings.add(PLUGIN_UNKNOWN_FIELD
                    .createFinding(
                            block.getChild("hooks").getOrigin(),
                            "Event names belong directly here, so these hooks never run.",
                            "Remove the inner `hooks`.")
                    .withFix(() -> block.planReplacement(block.getJson().get("hooks"))));
            return;
        }
        HookSettings read =
                HookSettings.read(block.document(), block.pointer(), PluginFindingCollector.NOT_LOADED_MESSAGE);
        hooks.addAll(read.getEntries());
        pluginFindings.addAll(read.getFindings());
        if (read.isFatal()) {
            pluginFindings.markFatal();
        }
    }

    private void loadMcpFile(Path file) {
        if (file.toString().endsWith(".json")) {
            addMcpServers(McpServerDefinitions.read(file, McpScope.PLUGIN, files));
        }
    }

    private void loadInlineMcpServers(JsonSection block) {
        McpServerDefinitions read = McpServerDefinitions.read(block.document(), block.pointer(), McpScope.PLUGIN);
        addMcpServers(read);
        if (read.entries().size() < block.getJson().size()) {
            pluginFindings.addFatal(PLUGIN_MANIFEST_INVALID.createFinding(
                    block.getOrigin(),
                    "A server that is written in the manifest is malformed. "
                            + PluginFindingCollector.NOT_LOADED_MESSAGE,
                    "Correct or remove it."));
        }
    }

    private void addMcpServers(McpServerDefinitions block) {
        pluginFindings.addAll(block.findings());
        for (McpEntry entry : block.entries()) {
            McpEntry overridden = mcpServers.put(entry.name(), entry);
            if (overridden != null && !overridden.server().equals(entry.server())) {
                reportConflict(entry.name(), overridden.origin(), entry.origin());
            }
        }
    }

    private void loadLspServers(JsonSection block, boolean inline) {
        String consequence = inline
                ? PluginFindingCollector.NOT_LOADED_MESSAGE
                : "None of the language servers in this file starts.";
        FindingCollector collector = checkClosedSchema(PluginSchemas.LSP_SERVERS, block, consequence);
        block.getJson().forEachEntry((name, server) -> {
            if (server.path("command").stringValue("").matches("[^/].* .*")) {
                String pointer = block.getChild(name, "command").pointer();
                collector.add(
                        PLUGIN_CONFIG_INVALID,
                        pointer,
                        "`command` has a space. " + consequence,
                        "Put the arguments in `args`.");
            }
            server.path("extensionToLanguage").propertyNames().stream()
                    .filter(suffix -> !suffix.matches("\\..+"))
                    .forEach(suffix -> {
                        String pointer = block.getChild(name, "extensionToLanguage", suffix)
                                .pointer();
                        collector.add(
                                PLUGIN_CONFIG_INVALID,
                                pointer,
                                "The extension `" + suffix + "` must start with a dot. " + consequence,
                                "Add the dot.",
                                edit -> suffix.matches("\\w+") ? edit.rename(pointer, "." + suffix) : edit);
                    });
        });
        pluginFindings.addAll(collector.getFindings());
        if (collector.getFindings().isEmpty()) {
            block.getJson().propertyNames().forEach(name -> {
                JsonSection overridden = lspServers.put(name, block.getChild(name));
                if (overridden != null) {
                    reportConflict(
                            name, overridden.getOrigin(), block.getChild(name).getOrigin());
                }
            });
        } else if (inline) {
            pluginFindings.markFatal();
        }
    }

    private void loadMonitors() {
        List<JsonSection> declared = layout.getDeclarations().stream()
                .flatMap(declaration ->
                        Stream.of(declaration.getChild("experimental", "monitors"), declaration.getChild("monitors")))
                .filter(section -> !section.getJson().isMissingNode())
                .toList();
        Optional<Path> file = declared.isEmpty()
                ? Optional.of(layout.root().resolve("monitors/monitors.json")).filter(files::exists)
                : pathResolver.resolvePath(declared.getFirst(), "monitors");
        String consequence = "None of its monitors starts.";
        file.flatMap(path -> readJsonFile(path, consequence)).ifPresent(all -> {
            List<Finding> findings =
                    checkClosedSchema(PluginSchemas.MONITORS, all, consequence).getFindings();
            pluginFindings.addAll(findings);
            monitors.addAll(findings.isEmpty() ? all.getItems() : List.of());
        });
        declared.stream()
                .limit(1)
                .filter(inline -> inline.getJson().isArray())
                .forEach(inline -> monitors.addAll(inline.getItems()));
    }

    private void checkSettings() {
        Path file = layout.root().resolve("settings.json");
        if (files.exists(file)) {
            pluginFindings.addAll(
                    SettingsFile.read(SettingsScope.PLUGIN, file, files).findings());
        }
    }

    /** Reports references to user options and MCP servers that the plugin does not declare. */
    private void checkReferences() {
        PluginManifest manifest = layout.manifest();
        Set<String> options = new HashSet<>(manifest.userConfig().keySet());
        manifest.channels()
                .forEach(channel -> options.addAll(channel.userConfig().keySet()));
        Stream.concat(
                        hooks.stream().map(hook -> new JsonSection(hook.document(), hook.pointer())),
                        mcpServers.values().stream()
                                .map(server -> new JsonSection(server.document(), server.pointer())))
                .forEach(referrer -> OPTION_REFERENCE
                        .matcher(referrer.getJson().toString())
                        .results()
                        .map(use -> use.group(1))
                        .distinct()
                        .filter(option -> !options.contains(option))
                        .forEach(option -> pluginFindings.add(PLUGIN_REFERENCE_UNKNOWN.createFinding(
                                referrer.getOrigin(),
                                "This uses the option `" + option + "`, which the plugin does not declare.",
                                "Declare it in the manifest's `userConfig`."))));
        for (JsonSection declaration : layout.getDeclarations()) {
            boolean bundled =
                    declaration.getChild("mcpServers").getJson().toString().matches(".*\\.(mcpb|dxt)\".*");
            for (JsonSection channel : declaration.getChild("channels").getItems()) {
                String server = channel.getJson().path("server").stringValue("");
                if (!server.isEmpty() && !bundled && !mcpServers.containsKey(server)) {
                    pluginFindings.add(PLUGIN_REFERENCE_UNKNOWN.createFinding(
                            channel.getOrigin(),
                            "The plugin has no MCP server `" + server + "`, so this channel delivers nothing.",
                            "Name one of its servers."));
                }
            }
        }
    }

    /** Validates against a closed schema, in which an unknown member is an error. */
    private static FindingCollector checkClosedSchema(JsonSchemaNode schema, JsonSection block, String consequence) {
        FindingCollector collector = new FindingCollector(block.document());
        schema.check(block.getJson(), block.pointer())
                .forEach(violation -> collector.add(PLUGIN_CONFIG_INVALID, violation, consequence));
        return collector;
    }

    private void reportConflict(String name, Origin overridden, Origin effective) {
        pluginFindings.add(PLUGIN_CONFIG_CONFLICT.createFinding(
                overridden,
                "The server `" + name + "` is defined again in "
                        + ManifestPathResolver.toManifestPath(layout.root(), effective.file())
                        + ", so this one is ignored.",
                "Keep one definition."));
    }
}
