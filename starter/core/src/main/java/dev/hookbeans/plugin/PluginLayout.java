package dev.hookbeans.plugin;

import static dev.hookbeans.plugin.internal.PluginFindingType.*;

import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A plugin's manifest and the paths of its components. No Markdown is parsed, so it is cheap for long lists. */
public final class PluginLayout {

    static final Map<ComponentKind, String> MANIFEST_KEYS = new EnumMap<>(Map.of(
            ComponentKind.SKILL, "skills",
            ComponentKind.COMMAND, "commands",
            ComponentKind.AGENT, "agents",
            ComponentKind.OUTPUT_STYLE, "outputStyles"));

    private static final List<String> ROOT_ENTRIES = List.of(
            "skills", "commands", "agents", "output-styles", "hooks", "monitors", "bin", ".mcp.json", ".lsp.json");

    private final Path root;
    private final FileView files;
    private final PluginFindingCollector collector = new PluginFindingCollector();
    private final @Nullable JsonSection manifestSection;
    private final List<JsonSection> declarations = new ArrayList<>();
    private final PluginManifest manifest;
    private final List<ComponentFile> componentFiles;
    private final Map<ComponentFile, JsonSection> declaredCommands = new LinkedHashMap<>();
    private final boolean official;

    /**
     * Scans the plugin in {@code directory}. {@code entry} is the plugin's marketplace entry, if any, which may declare
     * additional components.
     */
    PluginLayout(Path directory, FileView files, @Nullable JsonSection entry, boolean official) {
        this.root = directory.toAbsolutePath().normalize();
        this.files = files;
        this.official = official;
        Path file = root.resolve(PluginManifest.PATH);
        boolean present = files.exists(file);
        this.manifestSection = !present
                ? null
                : collector
                        .readJson(files, file, PLUGIN_MANIFEST_UNREADABLE, PluginFindingCollector.NOT_LOADED_MESSAGE)
                        .map(document -> new JsonSection(document, ""))
                        .orElse(null);
        if (present && manifestSection == null) {
            collector.markFatal();
        }
        Stream.of(manifestSection, entry).filter(Objects::nonNull).forEach(declarations::add);
        JsonNode json = declarations.isEmpty()
                ? JsonNodeFactory.instance.objectNode()
                : declarations.getFirst().getJson();
        String name = json.path("name").stringValue("");
        this.manifest =
                new PluginManifest(name.isEmpty() ? Objects.toString(root.getFileName(), "plugin") : name, json);
        this.componentFiles = findComponents();
    }

    /**
     * Whether a directory is a plugin: it has a manifest, or it has plugin components and is not a project, repository
     * or marketplace.
     */
    public static boolean isPlugin(Path directory, FileView files) {
        if (files.exists(directory.resolve(PluginManifest.PATH))) {
            return true;
        }
        if (Stream.of(".claude", Marketplace.PATH).map(directory::resolve).anyMatch(files::exists)
                || Files.exists(directory.resolve(".git"))) {
            return false;
        }
        ComponentScanner scanner = new ComponentScanner(files, "plugin");
        MANIFEST_KEYS.keySet().forEach(kind -> scanner.scan(kind, directory.resolve(kind.directory())));
        return !scanner.getComponentFiles().isEmpty()
                || Stream.of(ComponentScanner.SKILL_FILE, "hooks/hooks.json", ".lsp.json", ".claude-plugin")
                        .map(directory::resolve)
                        .anyMatch(files::exists);
    }

    public Path root() {
        return root;
    }

    public String name() {
        return manifest.name();
    }

    public PluginManifest manifest() {
        return manifest;
    }

    /** The skills, commands, agents and output styles. The path of an inline command is that of the manifest. */
    public List<ComponentFile> componentFiles() {
        return componentFiles;
    }

    /** Loads the components, hooks and servers through the same {@link FileView}. */
    public Plugin load() {
        return new Plugin(this);
    }

    FileView getFiles() {
        return files;
    }

    /** The manifest and the marketplace entry, in that order, omitting absent ones. */
    List<JsonSection> getDeclarations() {
        return declarations;
    }

    Component readComponent(ComponentFile file) {
        JsonSection command = declaredCommands.get(file);
        if (command == null) {
            return Component.read(file, files);
        }
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        Map.of(
                        "description",
                        "description",
                        "argumentHint",
                        "argument-hint",
                        "model",
                        "model",
                        "allowedTools",
                        "allowed-tools")
                .forEach((from, to) -> command.getJson().optional(from).ifPresent(value -> fields.set(to, value)));
        FileView view = command.getJson().has("source")
                ? files
                : files.with(file.path(), command.getJson().path("content").stringValue(""));
        return Component.readDeclared(file, view, fields);
    }

    /** Adds the findings for the manifest and for misplaced files to the given collector. */
    void collectFindings(PluginFindingCollector allFindings) {
        if (manifestSection != null) {
            ManifestCheck.checkManifest(manifestSection, official, allFindings);
            declarations.stream().skip(1).forEach(entry -> checkStrictness(entry, allFindings));
        }
        allFindings.addAll(collector.getFindings());
        if (collector.isFatal()) {
            allFindings.markFatal();
        }
        for (String entry : ROOT_ENTRIES) {
            checkMisplacedFile(".claude-plugin/" + entry, entry, allFindings);
        }
        checkMisplacedFile("plugin.json", PluginManifest.PATH, allFindings);
        checkMisplacedFile("hooks.json", "hooks/hooks.json", allFindings);
        checkMisplacedFile("mcp.json", ".mcp.json", allFindings);
        if (files.isFile(root.resolve("CLAUDE.md")) && !files.exists(root.resolve(".git"))) {
            allFindings.add(PLUGIN_FILE_MISPLACED.createFinding(
                    Origin.of(root.resolve("CLAUDE.md")),
                    "A plugin's CLAUDE.md is never given to the model.",
                    "Put what the plugin's users need in a skill."));
        }
    }

    private static void checkStrictness(JsonSection entry, PluginFindingCollector allFindings) {
        boolean listsComponents = Stream.concat(MANIFEST_KEYS.values().stream(), Stream.of("hooks"))
                .anyMatch(entry.getJson()::has);
        if (listsComponents && !entry.getJson().path("strict").booleanValue(true)) {
            allFindings.addFatal(MARKETPLACE_ENTRY_CONFLICT.createFinding(
                    entry.getChild("strict").getOrigin(),
                    "This entry sets `strict` to false and declares components, but the plugin has a manifest. "
                            + PluginFindingCollector.NOT_LOADED_MESSAGE,
                    "Remove `strict`, or the plugin's manifest."));
        }
    }

    private void checkMisplacedFile(String path, String expectedPath, PluginFindingCollector allFindings) {
        Path misplacedFile = root.resolve(path);
        // Other agents keep their own manifest and configuration at the root.
        boolean belongsToOtherAgent = !path.startsWith(".claude-plugin/") && files.exists(root.resolve(expectedPath));
        if (files.exists(misplacedFile)
                && !belongsToOtherAgent
                && declarations.stream()
                        .noneMatch(
                                declaration -> declaration.getJson().toString().contains("./" + path))) {
            allFindings.add(PLUGIN_FILE_MISPLACED.createFinding(
                    Origin.of(misplacedFile),
                    "Claude Code does not read " + path + ".",
                    "Move it to " + expectedPath + "."));
        }
    }

    private List<ComponentFile> findComponents() {
        ManifestPathResolver pathResolver = new ManifestPathResolver(root, files, collector);
        ComponentScanner scanner = new ComponentScanner(files, name());
        MANIFEST_KEYS.forEach((kind, key) -> {
            boolean replaced = kind != ComponentKind.SKILL
                    && manifestSection != null
                    && manifestSection.getJson().has(key);
            if (!replaced && !(kind == ComponentKind.SKILL && selectsSharedSkills())) {
                scanner.scan(kind, root.resolve(kind.directory()));
            }
            declarations.forEach(
                    declaration -> pathResolver.resolveAll(declaration, key).forEach(path -> scanner.scan(kind, path)));
            if (kind == ComponentKind.COMMAND) {
                declarations.forEach(declaration -> declareCommands(declaration.getChild(key), pathResolver));
            }
            if (replaced) {
                reportUnlisted(kind, key, scanner.getComponentFiles());
            }
        });
        boolean skillsElsewhere =
                files.exists(root.resolve("skills")) || manifest.json().has("skills");
        if (!skillsElsewhere && files.isFile(root.resolve(ComponentScanner.SKILL_FILE))) {
            scanner.scan(ComponentKind.SKILL, root);
        }
        for (String key : List.of("workflows", "themes", "experimental/themes", "types")) {
            declarations.forEach(declaration -> pathResolver.resolveAll(declaration, key));
        }
        collector.addAll(scanner.getFindings());
        return Stream.concat(scanner.getComponentFiles().stream(), declaredCommands.keySet().stream())
                .toList();
    }

    /**
     * Whether a marketplace entry whose source is the marketplace's root lists an existing skill. Only the listed
     * skills load in that case.
     */
    private boolean selectsSharedSkills() {
        return declarations.stream()
                .filter(entry -> !entry.pointer().isEmpty()
                        && entry.getJson().path("source").stringValue("").matches("\\./?"))
                .flatMap(entry -> entry.getChild("skills").getItems().stream())
                .flatMap(item -> item
                        .getJson()
                        .stringValueOpt()
                        .flatMap(path -> ManifestPathResolver.resolveWithinRoot(root, path))
                        .stream())
                .anyMatch(files::isDirectory);
    }

    private void declareCommands(JsonSection commands, ManifestPathResolver pathResolver) {
        commands.getJson().forEachEntry((name, json) -> {
            JsonSection command = commands.getChild(name);
            (json.has("source")
                            ? pathResolver.resolvePath(command.getChild("source"), "commands")
                            : Optional.of(commands.document().path()))
                    .ifPresent(path -> declaredCommands.put(
                            new ComponentFile(ComponentKind.COMMAND, path, name(), name), command));
        });
    }

    private void reportUnlisted(ComponentKind kind, String key, List<ComponentFile> found) {
        Set<Path> listed = Stream.concat(found.stream(), declaredCommands.keySet().stream())
                .map(ComponentFile::path)
                .collect(Collectors.toSet());
        ComponentScanner defaults = new ComponentScanner(files, name());
        defaults.scan(kind, root.resolve(kind.directory()));
        for (ComponentFile file : defaults.getComponentFiles()) {
            if (!listed.contains(file.path()) && !collector.isFatal()) {
                collector.add(PLUGIN_FILE_UNLISTED.createFinding(
                        Origin.of(file.path()),
                        "This " + kind.label() + " is not loaded, because `" + key + "` in the manifest replaces "
                                + kind.directory() + "/.",
                        "Add " + ManifestPathResolver.toManifestPath(root, file.path()) + " to `" + key
                                + "`, or remove that key."));
            }
        }
    }
}
