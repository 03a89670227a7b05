package dev.hookbeans.settings;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;

/**
 * The settings of all scopes, merged as Claude Code merges them. Values that it discards are absent and are reported in
 * {@link #findings()}. Policy from a server, a device profile or the registry is not included. Immutable.
 */
public final class Settings {

    /** The command sandbox. Its other keys are below {@code /sandbox}. */
    public record Sandbox(
            boolean enabled,
            List<String> excludedCommands,
            List<String> allowedDomains,
            List<String> deniedDomains,
            List<String> allowRead,
            List<String> denyRead,
            List<String> allowWrite,
            List<String> denyWrite) {}

    /** The command that prints the status line. */
    public record StatusLine(String command, int padding) {}

    /** The attribution text for commits and pull requests: absent for Claude Code's default, blank for none. */
    public record Attribution(Optional<String> commit, Optional<String> pullRequest) {}

    /**
     * A marketplace that the settings declare.
     *
     * @param kind such as {@code github}, {@code git}, {@code url} or {@code directory}
     * @param location the repository, URL, path or package
     */
    public record Marketplace(String kind, String location, Setting source) {}

    private final List<SettingsFile> files;
    private final Optional<Setting> merged;
    private final Permissions permissions;

    private Settings(List<SettingsFile> files) {
        this.files = List.copyOf(files);
        this.merged = files.stream()
                .flatMap(file -> file.get("").stream())
                .reduce((lower, higher) -> lower.mergeWith(higher, ""));
        this.permissions = new Permissions(
                Stream.of(Behavior.values()).flatMap(this::streamRules).toList(),
                findEnabledFlag("/allowManagedPermissionRulesOnly"),
                findText("/permissions/defaultMode").orElse("default"),
                getStrings("/permissions/additionalDirectories"));
    }

    /** The version of Claude Code whose behaviour is modelled. */
    public static String clientVersion() {
        return SettingsSchema.CLAUDE_CODE_VERSION;
    }

    /**
     * Reads the settings of a session started in {@code root}, without those of plugins.
     *
     * @param overlay the file given as {@code --settings}
     */
    public static Settings load(Path root, UserEnvironment environment, Optional<Path> overlay, FileView files) {
        return new Settings(new SettingsLoader(files).load(root, environment, overlay));
    }

    /** Returns these settings merged with those of the given plugins, which have the lowest precedence. */
    public Settings withPlugins(List<Path> pluginDirectories, FileView view) {
        List<SettingsFile> pluginFiles = pluginDirectories.stream()
                .map(directory -> SettingsFile.read(SettingsScope.PLUGIN, directory.resolve("settings.json"), view))
                .filter(SettingsFile::exists)
                .toList();
        return pluginFiles.isEmpty()
                ? this
                : new Settings(
                        Stream.concat(pluginFiles.stream(), files.stream()).toList());
    }

    /** Every file that Claude Code looks for, whether it exists or not, in ascending order of precedence. */
    public List<SettingsFile> files() {
        return files;
    }

    public List<Finding> findings() {
        return files.stream().flatMap(file -> file.findings().stream()).toList();
    }

    /** A copy of all values as one tree. Secrets are not masked. */
    public JsonNode effective() {
        return merged.map(Setting::value).orElseGet(JsonNodeFactory.instance::objectNode);
    }

    /** Any value with its origin, by JSON Pointer, such as {@code /permissions/deny/0}. */
    public Optional<Setting> get(String pointer) {
        return merged.flatMap(root -> root.get(pointer));
    }

    /** Every object, list and value by its pointer in {@link #effective()}, parents first. */
    public Map<String, Setting> all() {
        Map<String, Setting> all = new LinkedHashMap<>();
        merged.ifPresent(root -> root.collectDescendants("", all));
        return all;
    }

    public Optional<String> model() {
        return findText("/model");
    }

    public Permissions permissions() {
        return permissions;
    }

    /** The hooks of all files in ascending order of precedence, including those that {@link #hookPolicy()} disables. */
    public List<HookEntry> hooks() {
        return files.stream().flatMap(file -> file.hooks().stream()).toList();
    }

    public HookPolicy hookPolicy() {
        return new HookPolicy(this);
    }

    public Map<String, String> env() {
        return mapMembers("/env", setting -> setting.value().asString());
    }

    /** Maps {@code plugin@marketplace} to whether the plugin is enabled. */
    public Map<String, Boolean> enabledPlugins() {
        return mapMembers("/enabledPlugins", setting -> setting.value().asBoolean(true));
    }

    public Map<String, Marketplace> marketplaces() {
        return mapMembers("/extraKnownMarketplaces", setting -> {
            JsonNode source = setting.value().path("source");
            String location = Stream.of("repo", "url", "path", "package", "name")
                    .flatMap(key -> source.path(key).stringValueOpt().stream())
                    .findFirst()
                    .orElse("");
            return new Marketplace(source.path("source").asString(), location, setting);
        });
    }

    public Sandbox sandbox() {
        return new Sandbox(
                findEnabledFlag("/sandbox/enabled").isPresent(),
                getStrings("/sandbox/excludedCommands"),
                getGrants("/sandbox/network/allowedDomains", "/sandbox/network/allowManagedDomainsOnly"),
                getStrings("/sandbox/network/deniedDomains"),
                getGrants("/sandbox/filesystem/allowRead", "/sandbox/filesystem/allowManagedReadPathsOnly"),
                getStrings("/sandbox/filesystem/denyRead"),
                getStrings("/sandbox/filesystem/allowWrite"),
                getStrings("/sandbox/filesystem/denyWrite"));
    }

    public Optional<StatusLine> statusLine() {
        return findText("/statusLine/command")
                .map(command ->
                        new StatusLine(command, getValue("/statusLine/padding").asInt(0)));
    }

    public Attribution attribution() {
        return new Attribution(findText("/attribution/commit"), findText("/attribution/pr"));
    }

    /** Returns the setting at {@code pointer} if its value is true. */
    Optional<Setting> findEnabledFlag(String pointer) {
        return get(pointer).filter(setting -> setting.value().asBoolean(false));
    }

    private Stream<Permissions.Entry> streamRules(Behavior list) {
        return files.stream()
                .flatMap(file -> file.get("/permissions/" + list.label()).stream())
                .flatMap(rules -> rules.elements().stream())
                .map(rule -> new Permissions.Entry(
                        list, PermissionRule.parse(rule.value().asString()), rule));
    }

    private List<String> getGrants(String list, String managedOnly) {
        boolean restricted = findEnabledFlag(managedOnly).isPresent();
        return get(list).stream()
                .flatMap(setting -> setting.elements().stream())
                .filter(element -> !restricted || element.scope() == SettingsScope.MANAGED)
                .map(element -> element.value().asString())
                .toList();
    }

    private <T> Map<String, T> mapMembers(String pointer, Function<Setting, T> mapper) {
        Map<String, T> members = new LinkedHashMap<>();
        get(pointer)
                .ifPresent(object -> object.members().forEach((key, member) -> members.put(key, mapper.apply(member))));
        return Collections.unmodifiableMap(members);
    }

    private JsonNode getValue(String pointer) {
        return get(pointer).map(Setting::value).orElse(MissingNode.getInstance());
    }

    private Optional<String> findText(String pointer) {
        return getValue(pointer).stringValueOpt();
    }

    private List<String> getStrings(String pointer) {
        return SettingsSchema.toStrings(getValue(pointer));
    }
}
