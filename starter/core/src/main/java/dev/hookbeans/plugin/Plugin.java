package dev.hookbeans.plugin;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.plugin.internal.ConfiguredCommand;
import dev.hookbeans.plugin.internal.ScriptCheck;
import dev.hookbeans.settings.HookEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A plugin as Claude Code loads it from a directory. Loading never throws and executes nothing: it returns what could
 * be read, and {@link #findings()} reports the errors.
 */
public final class Plugin {

    private final PluginLayout layout;
    private final PluginFindingCollector collector = new PluginFindingCollector();
    private final PluginConfigLoader config;
    private final ComponentRegistry components;

    Plugin(PluginLayout layout) {
        this.layout = layout;
        layout.collectFindings(collector);
        this.config = new PluginConfigLoader(layout, collector);
        // In a plugin, unlike in a project, a command takes precedence over a skill with the same name.
        this.components = ComponentRegistry.of(layout.componentFiles().stream()
                .sorted(Comparator.comparing(file -> file.kind() != ComponentKind.COMMAND))
                .map(layout::readComponent)
                .toList());
    }

    /** Returns a builder for a new plugin called {@code name}. */
    public static PluginBuilder named(String name) {
        return new PluginBuilder(Map.of(), Set.of()).manifest("name", name);
    }

    public static PluginLayout scan(Path directory) {
        return scan(directory, FileView.disk());
    }

    /** Reads the manifest and finds the components, without reading them. */
    public static PluginLayout scan(Path directory, FileView files) {
        return new PluginLayout(directory, files, null, false);
    }

    public static Plugin load(Path directory) {
        return scan(directory).load();
    }

    /**
     * Loads the plugin through {@code files}. To validate unsaved text, pass {@code FileView.disk().with(file, text)}.
     */
    public static Plugin load(Path directory, FileView files) {
        return scan(directory, files).load();
    }

    public Path root() {
        return layout.root();
    }

    public String name() {
        return layout.name();
    }

    public PluginManifest manifest() {
        return layout.manifest();
    }

    /** False if Claude Code rejects the entire plugin. The accessors still return what could be read. */
    public boolean isLoadable() {
        return !collector.isFatal();
    }

    /** The components, with qualified names such as {@code my-plugin:review}. */
    public ComponentRegistry components() {
        return components;
    }

    public List<HookEntry> hooks() {
        return List.copyOf(config.hooks);
    }

    /** The MCP servers, with their declared names. A session adds the prefix {@code plugin:<name>:}. */
    public List<McpEntry> mcpServers() {
        return List.copyOf(config.mcpServers.values());
    }

    public Map<String, LspServer> lspServers() {
        Map<String, LspServer> servers = new LinkedHashMap<>();
        config.lspServers.forEach((name, section) -> servers.put(name, LspServer.of(section.getJson())));
        return servers;
    }

    /** The view from which this plugin was loaded. Checks should read further files through it. */
    public FileView files() {
        return layout.getFiles();
    }

    /** The subset of {@link #findings()} for the layout, manifest, hooks and servers. Reads no files. */
    public List<Finding> configurationFindings() {
        return List.copyOf(collector.getFindings());
    }

    /** Validates the plugin's files and the scripts that they reference. The result is computed on each call. */
    public List<Finding> findings() {
        ScriptCheck scripts = ScriptCheck.inPlugin(root(), files());
        Stream<ConfiguredCommand> hooks = config.hooks.stream().map(ConfiguredCommand::ofHook);
        Stream<ConfiguredCommand> monitors = config.monitors.stream()
                .map(section -> ConfiguredCommand.ofShellCommand(section.document(), section.pointer()));
        Stream<ConfiguredCommand> servers = Stream.concat(
                mcpServers().stream().map(server -> ConfiguredCommand.ofServer(server.document(), server.pointer())),
                config.lspServers.values().stream()
                        .map(section -> ConfiguredCommand.ofServer(section.document(), section.pointer())));
        List<Finding> findings = new ArrayList<>(collector.getFindings());
        findings.addAll(components.findings());
        Stream.of(hooks, monitors, servers)
                .flatMap(Function.identity())
                .map(scripts::checkScripts)
                .forEach(findings::addAll);
        return findings;
    }

    /**
     * Reads the current content of every file, including scripts, so that the plugin can be copied or extended.
     *
     * @throws dev.hookbeans.document.DocumentException.Read if a file is unreadable or is a symbolic link to a target
     *     outside the plugin
     */
    public PluginDefinition definition() {
        return PluginDefinition.read(root());
    }

    @Override
    public String toString() {
        return "Plugin[" + name() + " in " + root() + "]";
    }
}
