package dev.hookbeans.plugin;

import dev.hookbeans.component.ComponentBuilder;
import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.internal.ComponentFindingType;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.mcp.McpServer;
import dev.hookbeans.settings.HookHandler;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Defines a plugin in Java. Start with {@link Plugin#named}. */
public final class PluginBuilder {

    /** The files to which hooks and servers are written. Claude Code reads both locations. */
    public enum Placement {
        /** {@code hooks/hooks.json}, {@code .mcp.json} and {@code .lsp.json}. */
        FILES,
        MANIFEST
    }

    private static final Path ROOT = PluginDefinition.ROOT;

    private final Map<String, byte[]> contents;
    private final Set<String> executables;
    private final Map<String, ComponentKind> componentsAdded = new LinkedHashMap<>();
    private Placement placement = Placement.FILES;

    PluginBuilder(Map<String, byte[]> contents, Set<String> executables) {
        this.contents = new TreeMap<>(contents);
        this.contents.remove(PluginDefinition.LEDGER);
        this.executables = new HashSet<>(executables);
    }

    public PluginBuilder version(String version) {
        return manifest("version", version);
    }

    public PluginBuilder description(String description) {
        return manifest("description", description);
    }

    public PluginBuilder author(String name) {
        return manifest("author", Map.of("name", name));
    }

    public PluginBuilder author(String name, String email) {
        return author(name).editJsonFile(PluginManifest.PATH, edit -> edit.set("/author/email", email));
    }

    public PluginBuilder license(String spdxId) {
        return manifest("license", spdxId);
    }

    public PluginBuilder keywords(String... keywords) {
        return manifest("keywords", List.of(keywords));
    }

    /** Declares a dependency on {@code plugin}, which has the form {@code name} or {@code name@marketplace}. */
    public PluginBuilder dependsOn(String plugin) {
        return editJsonFile(PluginManifest.PATH, edit -> edit.append("/dependencies", plugin));
    }

    /** Sets any manifest field, such as {@code homepage}. */
    public PluginBuilder manifest(String field, Object value) {
        return editJsonFile(PluginManifest.PATH, edit -> edit.set(JsonDocument.pointer("", field), value));
    }

    /** Declares an option that the user is prompted for when the plugin is enabled. */
    public PluginBuilder userConfig(String name, UserOption option) {
        return editJsonFile(
                PluginManifest.PATH, edit -> edit.set(JsonDocument.pointer("/userConfig", name), option.json()));
    }

    /** Lets one of the plugin's MCP servers push messages into a session. */
    public PluginBuilder channel(String server, Map<String, UserOption> userConfig) {
        ObjectNode channel = JsonNodeFactory.instance.objectNode().put("server", server);
        new TreeMap<>(userConfig)
                .forEach((name, option) ->
                        channel.withObjectProperty("userConfig").set(name, option.json()));
        return editJsonFile(PluginManifest.PATH, edit -> edit.append("/channels", channel));
    }

    /** Adds a skill, command, agent or output style at its default path. */
    public PluginBuilder add(ComponentBuilder<?> component) {
        return add(component, component.path());
    }

    /** Adds a component at a custom {@code path}, such as {@code extra/review.md}, and declares it in the manifest. */
    public PluginBuilder add(ComponentBuilder<?> component, String path) {
        if (component.kind() == ComponentKind.RULE) {
            throw new IllegalArgumentException("Claude Code reads no rules from a plugin. Make " + path + " a skill.");
        }
        String suffix = component.kind() == ComponentKind.SKILL ? "/" + ComponentScanner.SKILL_FILE : ".md";
        if (!("/" + path).endsWith(suffix)) {
            throw new IllegalArgumentException(
                    "The path of a " + component.kind().label() + " must end in " + suffix + ": " + path);
        }
        file(path, component.text());
        componentsAdded.put(normalizePath(path), component.kind());
        return this;
    }

    /** Sets the location of subsequently added hooks and servers. The default is {@link Placement#FILES}. */
    public PluginBuilder placing(Placement placement) {
        this.placement = placement;
        return this;
    }

    /** Adds a hook. An empty {@code matcher} matches every occurrence of {@code event}. */
    public PluginBuilder hook(String event, String matcher, HookHandler handler) {
        ObjectNode group = JsonNodeFactory.instance.objectNode();
        if (!matcher.isEmpty()) {
            group.put("matcher", matcher);
        }
        group.putArray("hooks").add(handler.json());
        return editJsonFile(
                selectConfigFile("hooks/hooks.json"),
                edit -> edit.append(JsonDocument.pointer("/hooks", event), group));
    }

    public PluginBuilder mcpServer(String name, McpServer server) {
        return editJsonFile(selectConfigFile(".mcp.json"), edit -> {
            boolean unwrapped = placement == Placement.FILES
                    && !edit.at("").isEmpty()
                    && !edit.at("").has("mcpServers");
            addUniqueServer(edit, unwrapped ? "" : "/mcpServers", name, server.json());
        });
    }

    public PluginBuilder lspServer(String name, LspServer server) {
        var sorted = new LspServer(server.command(), server.args(), new TreeMap<>(server.extensionToLanguage()));
        return editJsonFile(
                selectConfigFile(".lsp.json"),
                edit -> addUniqueServer(edit, placement == Placement.FILES ? "" : "/lspServers", name, sorted));
    }

    /** Adds an executable file. Hooks reference it as <code>"${CLAUDE_PLUGIN_ROOT}"/path</code>. */
    public PluginBuilder script(String path, String text) {
        file(path, text);
        executables.add(normalizePath(path));
        return this;
    }

    public PluginBuilder file(String path, String text) {
        return file(path, text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Adds an arbitrary file.
     *
     * @throws IllegalArgumentException if {@code path} conflicts with an existing path, ignoring case
     */
    public PluginBuilder file(String path, byte[] content) {
        String added = normalizePath(path);
        String lowerCasePath = added.toLowerCase(Locale.ROOT) + "/";
        for (String existingPath : contents.keySet()) {
            String other = existingPath.toLowerCase(Locale.ROOT) + "/";
            if (other.startsWith(lowerCasePath) || lowerCasePath.startsWith(other)) {
                throw new IllegalArgumentException(
                        "The path " + added + " conflicts with the existing path " + existingPath + ".");
            }
        }
        contents.put(added, content.clone());
        return this;
    }

    /** Removes the file at {@code path}, for example to replace a file of a loaded plugin. */
    public PluginBuilder remove(String path) {
        contents.remove(normalizePath(path));
        executables.remove(normalizePath(path));
        componentsAdded.remove(normalizePath(path));
        return this;
    }

    /** Returns all findings for the current definition, including warnings. */
    public List<Finding> validate() {
        return assembleDefinition().validate().findings();
    }

    /**
     * Builds the plugin.
     *
     * @throws InvalidPluginException if Claude Code would reject the plugin or ignore one of its components
     */
    public PluginDefinition build() {
        return buildValidated().withLedger();
    }

    /** Like {@link #build()}, but without a {@link PluginLedger}. */
    PluginDefinition buildValidated() {
        PluginDefinition definition = assembleDefinition();
        Plugin plugin = definition.validate();
        List<Finding> errors = plugin.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR
                        || finding.code().equals(ComponentFindingType.COMPONENT_NAME_TAKEN.code()))
                .toList();
        if (!errors.isEmpty()) {
            throw new InvalidPluginException(plugin, errors);
        }
        return definition;
    }

    /**
     * Creates the definition, declaring in the manifest each component that Claude Code would not discover by default.
     */
    private PluginDefinition assembleDefinition() {
        PluginBuilder complete = new PluginBuilder(contents, executables);
        List<ComponentFile> discovered =
                new PluginDefinition(contents, executables).scan().componentFiles();
        componentsAdded.forEach((path, kind) -> {
            if (discovered.stream().noneMatch(file -> file.path().equals(ROOT.resolve(path)))) {
                boolean defaultsInUse = contents.keySet().stream()
                        .anyMatch(existingPath -> existingPath.startsWith(kind.directory() + "/"));
                complete.editJsonFile(
                        PluginManifest.PATH,
                        edit -> declareComponent(edit, kind, "./" + path, discovered, defaultsInUse));
            }
        });
        return new PluginDefinition(complete.contents, executables);
    }

    private static void declareComponent(
            JsonEdit manifest, ComponentKind kind, String path, List<ComponentFile> discovered, boolean defaultsInUse) {
        String key = "/" + PluginLayout.MANIFEST_KEYS.get(kind);
        JsonNode listed = manifest.at(key);
        if (listed.isString()) {
            manifest.set(key, List.of(listed));
        } else if (listed.isMissingNode() && kind == ComponentKind.AGENT) {
            // A declared list replaces the default directory, and the list of agents accepts only files.
            discovered.stream()
                    .filter(file -> file.kind() == kind)
                    .forEach(file -> manifest.append(key, ManifestPathResolver.toManifestPath(ROOT, file.path())));
        } else if (listed.isMissingNode() && kind != ComponentKind.SKILL && defaultsInUse) {
            manifest.append(key, "./" + kind.directory());
        }
        manifest.append(key, kind == ComponentKind.SKILL ? path.replaceFirst("SKILL\\.md$", "") : path);
    }

    private static void addUniqueServer(JsonEdit edit, String parent, String name, Object server) {
        String pointer = JsonDocument.pointer(parent, name);
        if (!edit.at(pointer).isMissingNode()) {
            throw new IllegalArgumentException("The plugin already has a server named " + name + ".");
        }
        edit.set(pointer, server);
    }

    private String selectConfigFile(String file) {
        return placement == Placement.FILES ? file : PluginManifest.PATH;
    }

    private PluginBuilder editJsonFile(String path, Consumer<JsonEdit> change) {
        contents.put(path, applyJsonEdit(path, contents.getOrDefault(path, new byte[0]), change));
        return this;
    }

    static byte[] applyJsonEdit(String path, byte[] json, Consumer<JsonEdit> change) {
        TextFile file = TextFile.of(Path.of(path), new String(json, StandardCharsets.UTF_8));
        JsonEdit edit = JsonDocument.parse(file).edit();
        change.accept(edit);
        return edit.plan()
                .text(file.path())
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .orElse(json);
    }

    private static String normalizePath(String path) {
        return ManifestPathResolver.resolveWithinRoot(ROOT, path)
                .filter(file -> !file.equals(ROOT) && !path.contains("\\"))
                .map(file -> ManifestPathResolver.toManifestPath(ROOT, file).substring(2))
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "\"" + path
                                        + "\" is not a valid path in the plugin. Write it relative to the root, with forward slashes and no `..`."));
    }
}
