package dev.hookbeans.project;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Command;
import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.OutputStyle;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.instructions.Instructions;
import dev.hookbeans.internal.CacheGeneration;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.McpServers;
import dev.hookbeans.mcp.internal.McpServerDefinitions;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link ClaudeProject} that loads each value lazily and caches it until one of its source files changes. */
final class CachingProject implements ClaudeProject {

    private final Path root;
    private final UserEnvironment environment;
    private final Optional<Path> overlay;
    private final Optional<Path> pluginRoot;
    private final FileView view;
    private final FileBackedValue<Settings> settingsWithoutPlugins;
    private final FileBackedValue<InstalledPlugins> installed;
    private final FileBackedValue<Map<String, Plugin>> plugins;
    private final FileBackedValue<Optional<Plugin>> rootPlugin;
    private final FileBackedValue<ComponentRegistry> components;
    private final FileBackedValue<Settings> settings;
    private final FileBackedValue<McpServers> mcpServers;
    private final FileBackedValue<Boolean> trusted;
    private final FileBackedValue<Instructions> instructions;

    CachingProject(
            Path root, UserEnvironment environment, Optional<Path> overlay, Optional<Path> pluginRoot, FileView view) {
        this.pluginRoot = pluginRoot;
        this.overlay = overlay;
        this.view = view;
        this.root = root;
        this.environment = environment;
        this.settingsWithoutPlugins =
                new FileBackedValue<>(view, files -> Settings.load(root, environment, overlay, files));
        this.installed = new FileBackedValue<>(
                view,
                files -> InstalledPlugins.load(
                        root,
                        environment,
                        settingsWithoutPlugins.get().effective().path("enabledPlugins"),
                        files),
                settingsWithoutPlugins);
        this.rootPlugin = new FileBackedValue<>(
                view,
                files -> Optional.of(pluginRoot.orElse(root))
                        .filter(directory -> PluginLayout.isPlugin(directory, files))
                        .map(directory -> Plugin.load(directory, files)));
        this.plugins = new FileBackedValue<>(view, this::loadPlugins, installed, rootPlugin);
        this.components = new FileBackedValue<>(view, this::loadComponents, plugins);
        this.settings = new FileBackedValue<>(view, this::addPluginSettings, installed);
        this.mcpServers = new FileBackedValue<>(view, this::loadMcpServers, settings, plugins);
        this.trusted = new FileBackedValue<>(view, files -> readProjectFlag(files, "hasTrustDialogAccepted"));
        this.instructions = new FileBackedValue<>(
                view,
                files -> Instructions.load(
                        root,
                        environment,
                        settingsWithoutPlugins.get(),
                        readProjectFlag(files, "hasClaudeMdExternalIncludesApproved"),
                        files),
                settingsWithoutPlugins);
    }

    @Override
    public Path root() {
        return root;
    }

    @Override
    public UserEnvironment environment() {
        return environment;
    }

    @Override
    public Settings settings() {
        return settings.get();
    }

    @Override
    public SettingsFile settings(SettingsScope scope) {
        List<SettingsFile> files = settings().files().stream()
                .filter(file -> file.scope() == scope && scope != SettingsScope.PLUGIN)
                .toList();
        if (files.isEmpty() && scope == SettingsScope.PROJECT) {
            return settings(SettingsScope.USER); // In the home directory both are the same file.
        }
        if (files.isEmpty()) {
            throw new IllegalArgumentException(root + " has no single " + scope.label() + " settings file.");
        }
        // Local settings are saved at the git root; drop-ins follow the main managed file.
        return scope == SettingsScope.LOCAL ? files.getLast() : files.getFirst();
    }

    @Override
    public McpServers mcpServers() {
        return mcpServers.get();
    }

    @Override
    public InstalledPlugins installedPlugins() {
        return installed.get();
    }

    @Override
    public Map<String, Plugin> plugins() {
        return plugins.get();
    }

    @Override
    public Optional<Plugin> plugin() {
        return rootPlugin.get();
    }

    @Override
    public ComponentRegistry components() {
        return components.get();
    }

    @Override
    public Optional<Skill> skill(String name) {
        return findComponent(name, components()::skill);
    }

    @Override
    public Optional<Command> command(String name) {
        return findComponent(name, components()::command);
    }

    @Override
    public Optional<Subagent> agent(String name) {
        return findComponent(name, components()::agent);
    }

    @Override
    public Optional<OutputStyle> outputStyle(String name) {
        return findComponent(name, components()::outputStyle);
    }

    @Override
    public Instructions instructions() {
        return instructions.get();
    }

    @Override
    public boolean isTrusted() {
        return trusted.get();
    }

    @Override
    public ClaudeProject withUnsaved(Path file, String text) {
        return new CachingProject(root, environment, overlay, pluginRoot, view.with(file, text));
    }

    @Override
    public ClaudeProject withUnsaved(EditPlan plan) {
        return new CachingProject(root, environment, overlay, pluginRoot, view.with(plan));
    }

    @Override
    public FileView files() {
        return view;
    }

    @Override
    public void invalidate() {
        CacheGeneration.increment();
        Stream.of(Part.values()).forEach(this::invalidate);
    }

    @Override
    public void invalidate(Part part) {
        List<FileBackedValue<?>> values = switch (part) {
            case SETTINGS -> List.of(settingsWithoutPlugins, settings);
            case MCP_SERVERS -> List.of(mcpServers);
            case PLUGINS -> List.of(installed, rootPlugin, plugins);
            case COMPONENTS -> List.of(components, instructions);
            case TRUST -> List.of(trusted);
        };
        values.forEach(FileBackedValue::clear);
    }

    @Override
    public ClaudeProject withPluginRoot(Path directory) {
        return new CachingProject(
                root, environment, overlay, Optional.of(root.resolve(directory).normalize()), view);
    }

    /** Finds a component by {@code name}. If the root is a plugin, its components also match by unqualified name. */
    private <C> Optional<C> findComponent(String name, Function<String, Optional<C>> byName) {
        return byName.apply(name)
                .or(() -> plugin().flatMap(pluginAtRoot -> byName.apply(pluginAtRoot.name() + ":" + name)));
    }

    private Map<String, Plugin> loadPlugins(FileView files) {
        Map<String, Plugin> loaded = new LinkedHashMap<>();
        Optional<Plugin> pluginAtRoot = rootPlugin.get().filter(Plugin::isLoadable);
        pluginAtRoot.ifPresent(plugin -> loaded.put(plugin.name() + "@inline", plugin));
        InstalledPlugins available = installed.get();
        for (InstalledPlugin installedPlugin : available.enabled()) {
            Plugin plugin = installedPlugin.scan(files).load();
            boolean replaced = pluginAtRoot
                    .filter(candidate -> candidate.name().equals(plugin.name()))
                    .isPresent();
            if (plugin.isLoadable()
                    && !replaced
                    && !available.isDelisted(installedPlugin)
                    && available.findMissingDependencies(plugin).isEmpty()) {
                loaded.put(installedPlugin.id(), plugin);
            }
        }
        return Collections.unmodifiableMap(loaded);
    }

    private ComponentRegistry loadComponents(FileView files) {
        List<Component> pluginComponents = plugins.get().values().stream()
                .flatMap(plugin -> plugin.components().all().stream())
                .toList();
        return ComponentRegistry.load(root, environment, files).withFallback(ComponentRegistry.of(pluginComponents));
    }

    private Settings addPluginSettings(FileView files) {
        List<Path> directories =
                installed.get().enabled().stream().map(InstalledPlugin::folder).toList();
        return directories.isEmpty()
                ? settingsWithoutPlugins.get()
                : settingsWithoutPlugins.get().withPlugins(directories, files);
    }

    private McpServers loadMcpServers(FileView files) {
        Settings current = settings.get();
        Map<String, String> variables = new HashMap<>();
        for (SettingsFile file : current.files()) {
            if (file.scope() != SettingsScope.PROJECT && file.scope() != SettingsScope.LOCAL) {
                file.get("/env")
                        .ifPresent(env ->
                                env.value().forEachEntry((name, value) -> variables.put(name, value.asString())));
            }
        }
        List<McpEntry> additionalServers = new ArrayList<>();
        current.get("/managedMcpServers").stream()
                .flatMap(block -> block.members().values().stream())
                .forEach(server ->
                        McpServerDefinitions.read(server.document(), "/managedMcpServers", McpScope.MANAGED)
                                .entries()
                                .stream()
                                .filter(entry -> entry.pointer().equals(server.pointer()))
                                .forEach(additionalServers::add));
        plugins.get()
                .values()
                .forEach(plugin ->
                        plugin.mcpServers().forEach(server -> additionalServers.add(server.inPlugin(plugin.name()))));
        return McpServers.load(
                root,
                environment,
                new McpServers.ResolutionContext(current.effective(), variables, additionalServers),
                files);
    }

    /** Reads {@code flag} from this project's entry in Claude Code's state file; false if absent or unreadable. */
    private boolean readProjectFlag(FileView files, String flag) {
        try {
            var projects = JsonDocument.parse(files.read(environment.claudeStateFile()))
                    .at("/projects");
            Path start = files.toRealPath(root);
            return Stream.of(GitRepositories.getProjectKey(start, files::isFile), start.toString())
                    .anyMatch(key -> projects.path(key).path(flag).asBoolean(false));
        } catch (DocumentException _) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "ClaudeProject[" + root + "]";
    }
}
