package dev.hookbeans.plugin;

import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The location from which a marketplace entry's plugin is installed. */
public sealed interface PluginSource {

    /** The value of the entry's {@code source}. */
    JsonNode json();

    /** A directory inside the marketplace, such as {@code ./plugins/review}. */
    record Folder(String path) implements PluginSource {
        @Override
        public JsonNode json() {
            return JsonNodeFactory.instance.stringNode(path);
        }
    }

    /** A branch or tag and a commit; either may be absent. */
    record Revision(Optional<String> ref, Optional<String> sha) {

        public static final Revision LATEST = new Revision(Optional.empty(), Optional.empty());

        private JsonNode addTo(ObjectNode source) {
            ref.ifPresent(value -> source.put("ref", value));
            sha.ifPresent(value -> source.put("sha", value));
            return source;
        }
    }

    /** A GitHub repository. {@code repo} has the form {@code owner/name}. */
    record GitHub(String repo, Revision revision) implements PluginSource {
        @Override
        public JsonNode json() {
            return revision.addTo(createSourceNode("github").put("repo", repo));
        }
    }

    /** A Git repository at any URL. */
    record Git(String url, Revision revision) implements PluginSource {
        @Override
        public JsonNode json() {
            return revision.addTo(createSourceNode("url").put("url", url));
        }
    }

    /** The subdirectory {@code path} of a Git repository. */
    record GitSubdirectory(String url, String path, Revision revision) implements PluginSource {
        @Override
        public JsonNode json() {
            return revision.addTo(createSourceNode("git-subdir").put("url", url).put("path", path));
        }
    }

    /** An npm package. */
    record Npm(String name, Optional<String> version, Optional<String> registry) implements PluginSource {
        @Override
        public JsonNode json() {
            ObjectNode source = createSourceNode("npm").put("package", name);
            version.ifPresent(value -> source.put("version", value));
            registry.ifPresent(value -> source.put("registry", value));
            return source;
        }
    }

    /** An archive that is downloaded over HTTPS. */
    record Archive(String url) implements PluginSource {
        @Override
        public JsonNode json() {
            return createSourceNode("archive").put("url", url);
        }
    }

    /** A command that generates the plugin. Hookbeans never runs it. */
    record Generated(String command) implements PluginSource {
        @Override
        public JsonNode json() {
            return createSourceNode("command").put("command", command);
        }
    }

    /** A source that is malformed, or whose type is newer than this library. */
    record Unknown(JsonNode json) implements PluginSource {}

    static PluginSource of(JsonNode json) {
        String url = json.path("url").stringValue("");
        Revision revision =
                new Revision(json.path("ref").stringValueOpt(), json.path("sha").stringValueOpt());
        return switch (json.path("source").stringValue("")) {
            case "github" -> new GitHub(json.path("repo").stringValue(""), revision);
            case "url" -> new Git(url, revision);
            case "git-subdir" -> new GitSubdirectory(url, json.path("path").stringValue(""), revision);
            case "npm" ->
                new Npm(
                        json.path("package").stringValue(""),
                        json.path("version").stringValueOpt(),
                        json.path("registry").stringValueOpt());
            case "archive" -> new Archive(url);
            case "command" -> new Generated(json.path("command").stringValue(""));
            default -> json.isString() ? new Folder(json.asString()) : new Unknown(json);
        };
    }

    private static ObjectNode createSourceNode(String name) {
        return JsonNodeFactory.instance.objectNode().put("source", name);
    }
}
