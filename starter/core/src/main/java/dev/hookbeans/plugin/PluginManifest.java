package dev.hookbeans.plugin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The metadata in a plugin's {@code plugin.json}. A field of the wrong type is treated as absent.
 *
 * @param name the declared name or, without a manifest, that of the marketplace entry or directory
 * @param json the complete JSON, including fields that have no accessor
 */
public record PluginManifest(String name, JsonNode json) {

    /** The manifest's path, relative to the plugin's root. */
    public static final String PATH = ".claude-plugin/plugin.json";

    /** An author, or the owner of a marketplace. */
    public record Author(String name, Optional<String> email, Optional<String> url) {

        static Optional<Author> of(JsonNode json) {
            return json.path("name")
                    .stringValueOpt()
                    .map(name -> new Author(
                            name,
                            json.path("email").stringValueOpt(),
                            json.path("url").stringValueOpt()));
        }
    }

    /** An MCP server of the plugin that pushes messages into a session. */
    public record Channel(String server, Map<String, UserOption> userConfig) {}

    public Optional<String> version() {
        return json.path("version").stringValueOpt();
    }

    public Optional<String> displayName() {
        return json.path("displayName").stringValueOpt();
    }

    public Optional<String> description() {
        return json.path("description").stringValueOpt();
    }

    public Optional<Author> author() {
        return Author.of(json.path("author"));
    }

    public Optional<String> homepage() {
        return json.path("homepage").stringValueOpt();
    }

    public Optional<String> repository() {
        return json.path("repository").stringValueOpt();
    }

    public Optional<String> license() {
        return json.path("license").stringValueOpt();
    }

    public List<String> keywords() {
        return json.path("keywords")
                .valueStream()
                .flatMap(keyword -> keyword.stringValueOpt().stream())
                .toList();
    }

    /** The required plugins, as {@code name} or {@code name@marketplace}. */
    public List<String> dependencies() {
        return json.path("dependencies")
                .valueStream()
                .map(dependency ->
                        dependency.stringValue(dependency.path("name").stringValue("")
                                + dependency
                                        .path("marketplace")
                                        .stringValueOpt()
                                        .map("@"::concat)
                                        .orElse("")))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The options that the user is prompted for when the plugin is enabled, by name. */
    public Map<String, UserOption> userConfig() {
        return parseUserOptions(json);
    }

    public List<Channel> channels() {
        return json.path("channels")
                .valueStream()
                .map(channel -> new Channel(channel.path("server").stringValue(""), parseUserOptions(channel)))
                .toList();
    }

    private static Map<String, UserOption> parseUserOptions(JsonNode owner) {
        Map<String, UserOption> options = new LinkedHashMap<>();
        owner.path("userConfig").forEachEntry((name, option) -> options.put(name, new UserOption(option)));
        return options;
    }
}
