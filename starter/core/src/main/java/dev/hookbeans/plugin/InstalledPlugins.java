package dev.hookbeans.plugin;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.plugin.internal.PluginFindingType;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The plugins and marketplaces in Claude Code's installation records. Loading does not parse plugin components. */
public final class InstalledPlugins {

    private static final String SKILLS_DIRECTORY_MARKETPLACE = "skills-dir";
    private static final List<String> SCOPES_BY_ASCENDING_PRECEDENCE = List.of("user", "project", "local", "managed");

    private final FileView files;
    private final ObjectNode enabledById = JsonNodeFactory.instance.objectNode();
    private final PluginFindingCollector collector = new PluginFindingCollector();
    private final Map<String, Marketplace> marketplaces = new TreeMap<>();
    private final Set<String> localMarketplaceNames = new HashSet<>();
    private final Map<String, InstalledPlugin> plugins = new LinkedHashMap<>();

    private InstalledPlugins(JsonNode enabledById, FileView files) {
        enabledById.forEachEntry(this.enabledById::set);
        this.files = files;
    }

    /**
     * Loads the plugins that are available to a session started in {@code root}.
     *
     * @param enabledPlugins the effective value of the {@code enabledPlugins} setting
     */
    public static InstalledPlugins load(
            Path root, UserEnvironment environment, JsonNode enabledPlugins, FileView files) {
        InstalledPlugins installed = new InstalledPlugins(enabledPlugins, files);
        Path config = environment.claudeConfigDir();
        installed
                .readRecordFile(config.resolve("plugins/known_marketplaces.json"))
                .forEachEntry(installed::addMarketplace);
        JsonNode installs = installed
                .readRecordFile(config.resolve("plugins/installed_plugins.json"))
                .path("plugins");
        installs.forEachEntry(
                (id, records) -> installed.addPlugin(id, selectInstallRecord(root, id, records, enabledPlugins)));
        // A plugin from a local marketplace needs no installation record, only an entry in enabledPlugins.
        enabledPlugins.propertyNames().stream()
                .filter(id -> !installs.has(id) && installed.isEnabled(id))
                .forEach(id -> installed.addPlugin(id, JsonNodeFactory.instance.objectNode()));
        installed.applyRenames();
        installed.addSkillsDirectoryPlugins(config.resolve("skills"));
        return installed;
    }

    public List<InstalledPlugin> all() {
        return List.copyOf(plugins.values());
    }

    public List<InstalledPlugin> enabled() {
        return plugins.values().stream().filter(InstalledPlugin::isEnabled).toList();
    }

    /** Finds a plugin by its {@code id}, which has the form {@code name@marketplace}. */
    public Optional<InstalledPlugin> find(String id) {
        return Optional.ofNullable(plugins.get(resolveRename(id)));
    }

    /** Returns the dependencies of {@code plugin} that do not load. The plugin loads only if there are none. */
    public List<String> findMissingDependencies(Plugin plugin) {
        return plugin.manifest().dependencies().stream()
                .filter(dependency -> !isSatisfied(dependency, new HashSet<>()))
                .toList();
    }

    /** Whether the marketplace of {@code plugin} no longer lists it. Claude Code then does not load it. */
    public boolean isDelisted(InstalledPlugin plugin) {
        Marketplace marketplace = marketplaces.get(plugin.marketplace());
        return marketplace != null
                && marketplace.json().path("plugins").isArray()
                && marketplace.entry(plugin.name()).isEmpty();
    }

    private boolean isSatisfied(String dependency, Set<String> visitedIds) {
        return enabled().stream()
                .filter(candidate ->
                        candidate.id().equals(dependency) || candidate.name().equals(dependency))
                .filter(candidate -> !isDelisted(candidate))
                .anyMatch(candidate -> !visitedIds.add(candidate.id())
                        || candidate.scan(files).manifest().dependencies().stream()
                                .allMatch(transitive -> isSatisfied(transitive, visitedIds)));
    }

    /** Returns the id that the {@code renames} map of its marketplace gives to {@code id}. */
    private String resolveRename(String id) {
        int separatorIndex = id.lastIndexOf('@');
        String name = id.substring(0, Math.max(separatorIndex, 0));
        return Optional.ofNullable(marketplaces.get(id.substring(separatorIndex + 1)))
                .filter(marketplace -> marketplace.entry(name).isEmpty())
                .flatMap(marketplace ->
                        marketplace.json().path("renames").path(name).stringValueOpt())
                .map(newName -> newName + id.substring(separatorIndex))
                .orElse(id);
    }

    /** Enables each renamed plugin under its new id. Without an installed copy, the marketplace's copy is read. */
    private void applyRenames() {
        for (String id : List.copyOf(enabledById.propertyNames())) {
            String newId = resolveRename(id);
            if (!newId.equals(id)) {
                enabledById.putIfAbsent(newId, enabledById.get(id));
                plugins.remove(id);
                Optional<InstalledPlugin> installed = Optional.ofNullable(plugins.get(newId));
                int separatorIndex = newId.lastIndexOf('@');
                Optional<Marketplace.Entry> entry = Optional.ofNullable(
                                marketplaces.get(newId.substring(separatorIndex + 1)))
                        .flatMap(marketplace -> marketplace.entry(newId.substring(0, separatorIndex)));
                if (installed.filter(InstalledPlugin::isEnabled).isEmpty()) {
                    installed
                            .map(InstalledPlugin::folder)
                            .or(() -> entry.flatMap(Marketplace.Entry::directory))
                            .ifPresent(directory -> plugins.put(
                                    newId,
                                    new InstalledPlugin(
                                            newId,
                                            JsonNodeFactory.instance.objectNode(),
                                            directory,
                                            isEnabled(newId),
                                            entry.orElse(null))));
                }
            }
        }
    }

    /** The registered marketplaces, by their name in {@code known_marketplaces.json}. */
    public Map<String, Marketplace> marketplaces() {
        return Collections.unmodifiableMap(marketplaces);
    }

    /** The findings for the installation records themselves, not for the plugins. */
    public List<Finding> findings() {
        return collector.getFindings();
    }

    static Optional<Path> parsePath(JsonNode text) {
        try {
            return text.stringValueOpt().filter(path -> !path.isEmpty()).map(Path::of);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    /**
     * Selects the installation record with the highest precedence for the project at {@code root}. Falls back to
     * another project's record if {@code id} is listed in this project's {@code enabledPlugins}.
     */
    private static JsonNode selectInstallRecord(Path root, String id, JsonNode records, JsonNode enabledById) {
        List<JsonNode> all = records.isArray() ? records.valueStream().toList() : List.of(records);
        return all.stream()
                .filter(installRecord -> parsePath(installRecord.path("projectPath"))
                        .map(root::startsWith)
                        .orElse(true))
                .max(Comparator.comparingInt(installRecord -> SCOPES_BY_ASCENDING_PRECEDENCE.indexOf(
                        installRecord.path("scope").stringValue(""))))
                .or(() -> all.stream()
                        .filter(installRecord -> enabledById.has(id))
                        .findFirst())
                .orElse(MissingNode.getInstance());
    }

    private JsonNode readRecordFile(Path file) {
        return !files.exists(file)
                ? MissingNode.getInstance()
                : collector
                        .readJson(
                                files,
                                file,
                                PluginFindingType.INSTALL_RECORD_UNREADABLE,
                                "The plugins that it lists are unknown.")
                        .map(JsonDocument::root)
                        .orElse(MissingNode.getInstance());
    }

    private void addMarketplace(String name, JsonNode registered) {
        parsePath(registered.path("installLocation"))
                .map(location -> location.endsWith(Marketplace.PATH)
                        ? location.resolve("../..").normalize()
                        : location)
                .ifPresent(directory -> marketplaces.put(name, Marketplace.load(directory, files)));
        if (registered.at("/source/source").stringValue("").matches("directory|file")) {
            localMarketplaceNames.add(name);
        }
    }

    private void addPlugin(String id, JsonNode installRecord) {
        int separatorIndex = id.lastIndexOf('@');
        String marketplace = id.substring(separatorIndex + 1);
        Optional<Marketplace.Entry> entry = Optional.ofNullable(marketplaces.get(marketplace))
                .flatMap(registered -> registered.entry(id.substring(0, Math.max(separatorIndex, 0))));
        entry.filter(_ -> localMarketplaceNames.contains(marketplace) && !installRecord.isMissingNode())
                .flatMap(Marketplace.Entry::directory)
                .or(() -> parsePath(installRecord.path("installPath")))
                .ifPresent(directory -> plugins.put(
                        id, new InstalledPlugin(id, installRecord, directory, isEnabled(id), entry.orElse(null))));
    }

    /** Adds each subdirectory of the user's {@code skills} directory that has a plugin manifest. */
    private void addSkillsDirectoryPlugins(Path skills) {
        try {
            for (Path directory : files.list(skills)) {
                if (files.isFile(directory.resolve(PluginManifest.PATH))) {
                    PluginManifest manifest = Plugin.scan(directory, files).manifest();
                    String id = manifest.name() + "@" + SKILLS_DIRECTORY_MARKETPLACE;
                    boolean enabled = enabledById.has(id)
                            ? isEnabled(id)
                            : manifest.json().path("defaultEnabled").booleanValue(true);
                    JsonNode installRecord = JsonNodeFactory.instance
                            .objectNode()
                            .put("version", manifest.version().orElse(null));
                    plugins.put(id, new InstalledPlugin(id, installRecord, directory, enabled, null));
                }
            }
        } catch (DocumentException e) {
            collector.add(PluginFindingType.INSTALL_RECORD_UNREADABLE.createFinding(
                    e.origin(), e.reason(), "Make the directory readable."));
        }
    }

    /** Whether {@code enabledPlugins} enables {@code id}, with either {@code true} or an array of versions. */
    private boolean isEnabled(String id) {
        return enabledById.path(id).booleanValue(enabledById.path(id).isArray());
    }
}
