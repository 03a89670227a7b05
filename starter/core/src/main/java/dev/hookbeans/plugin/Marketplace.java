package dev.hookbeans.plugin;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.plugin.internal.PluginFindingType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;

/** A catalog of plugins: a directory that contains {@value #PATH}. */
public final class Marketplace {

    public static final String PATH = ".claude-plugin/marketplace.json";

    private static final Pattern OFFICIAL_NAME =
            Pattern.compile("claude-(code-(marketplace|plugins)|plugins-official)|anthropic-.*");

    private final Path root;
    private final FileView files;
    private final PluginFindingCollector collector = new PluginFindingCollector();
    private final @Nullable JsonSection section;
    private final List<Entry> entries;
    private final Map<String, Entry> entriesByName = new HashMap<>();

    private Marketplace(Path root, FileView files) {
        this.root = root;
        this.files = files;
        this.section = collector
                .readJson(
                        files,
                        root.resolve(PATH),
                        PluginFindingType.MARKETPLACE_INVALID,
                        "None of its plugins can be installed.")
                .map(document -> new JsonSection(document, ""))
                .orElse(null);
        this.entries = section == null || !json().path("plugins").isArray()
                ? List.of()
                : section.getChild("plugins").getItems().stream()
                        .map(Entry::new)
                        .toList();
        entries.forEach(entry -> entriesByName.putIfAbsent(entry.name(), entry));
    }

    public static Marketplace load(Path directory) {
        return load(directory, FileView.disk());
    }

    /**
     * Reads the catalog, but not its plugins. Never throws: an invalid catalog has no entries, and {@link #findings()}
     * reports the cause.
     */
    public static Marketplace load(Path directory, FileView files) {
        return new Marketplace(directory.toAbsolutePath().normalize(), files);
    }

    /**
     * Plans to create or update a catalog. In an existing one, only the name, the owner's name and the given sources
     * change.
     *
     * @param sources the source of each plugin, by plugin name
     */
    public static EditPlan write(Path directory, String name, String owner, Map<String, PluginSource> sources) {
        JsonEdit edit = JsonDocument.read(directory.resolve(PATH))
                .edit()
                .set("/name", name)
                .set("/owner/name", owner);
        List<String> existingNames = edit.at("/plugins")
                .valueStream()
                .map(entry -> entry.path("name").stringValue(""))
                .toList();
        if (existingNames.isEmpty()) {
            edit.set("/plugins", List.of());
        }
        new TreeMap<>(sources).forEach((plugin, source) -> {
            if (existingNames.contains(plugin)) {
                edit.set("/plugins/" + existingNames.indexOf(plugin) + "/source", source.json());
            } else {
                edit.append(
                        "/plugins",
                        JsonNodeFactory.instance
                                .objectNode()
                                .put("name", plugin)
                                .set("source", source.json()));
            }
        });
        return edit.plan();
    }

    public Path root() {
        return root;
    }

    public String name() {
        return json().path("name").stringValue("");
    }

    public Optional<PluginManifest.Author> owner() {
        return PluginManifest.Author.of(json().path("owner"));
    }

    public Optional<String> description() {
        return json().path("description").stringValueOpt().or(json().at("/metadata/description")::stringValueOpt);
    }

    /** The complete JSON, including fields that have no accessor. */
    public JsonNode json() {
        return section == null ? MissingNode.getInstance() : section.getJson();
    }

    public List<Entry> entries() {
        return entries;
    }

    public Optional<Entry> entry(String name) {
        return Optional.ofNullable(entriesByName.get(name));
    }

    /** Validates the catalog, but not its plugins. The result is computed on each call. */
    public List<Finding> findings() {
        return section == null ? collector.getFindings() : new MarketplaceCheck(this, section, files).check();
    }

    /** One plugin in the catalog. */
    public final class Entry {

        private final JsonSection entry;

        private Entry(JsonSection entry) {
            this.entry = entry;
        }

        public String name() {
            return entry.getJson().path("name").stringValue("");
        }

        public PluginSource source() {
            return PluginSource.of(entry.getJson().path("source"));
        }

        /** The entry's fields: any manifest field, plus {@code category} and {@code tags}. */
        public PluginManifest manifest() {
            return new PluginManifest(name(), entry.getJson());
        }

        /** The plugin's directory, if its source is a well-formed path inside the marketplace. */
        public Optional<Path> directory() {
            String path = entry.getJson().path("source").stringValue("");
            if (path.startsWith("./") || path.equals(".")) {
                return ManifestPathResolver.resolveWithinRoot(root, path);
            }
            return json().at("/metadata/pluginRoot")
                    .stringValueOpt()
                    .filter(_ -> path.matches("[^/\\\\]+"))
                    .flatMap(base -> ManifestPathResolver.resolveWithinRoot(root, base + "/" + path));
        }

        /**
         * Reads the plugin's layout, including the components that this entry declares. Empty unless the plugin is
         * inside the marketplace's directory.
         */
        public Optional<PluginLayout> scan() {
            return directory().filter(files::isDirectory).map(directory -> scan(directory, files));
        }

        PluginLayout scan(Path directory, FileView view) {
            return new PluginLayout(
                    directory,
                    view,
                    entry,
                    OFFICIAL_NAME.matcher(Marketplace.this.name()).matches());
        }

        JsonSection getSection() {
            return entry;
        }
    }
}
