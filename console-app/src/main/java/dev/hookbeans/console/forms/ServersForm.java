package dev.hookbeans.console.forms;

import static dev.hookbeans.console.forms.FormField.Type.CODE;
import static dev.hookbeans.console.forms.FormField.Type.LIST;
import static dev.hookbeans.console.forms.FormField.Type.PAIRS;
import static dev.hookbeans.console.forms.FormField.Type.TEXT;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.JsonDocument;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The form for MCP server definitions, with one section for each server. */
final class ServersForm extends Form {

    private static final List<String> REMOTE = List.of("http", "sse", "ws");

    /** The input that renames a server. No file has such a key. */
    private static final String NEW_NAME = "#name";

    private final String serversPointer;

    ServersForm(String serversPointer) {
        super("Servers");
        this.serversPointer = serversPointer;
    }

    @Override
    public List<FormSection> createSections(JsonNode tree) {
        List<FormSection> sections = new ArrayList<>();
        tree.at(serversPointer).forEachEntry((name, server) -> {
            String serverPointer = JsonDocument.pointer(serversPointer, name);
            List<FormField> inputs = server.has("url")
                    ? List.of(
                            FormField.ofChoices(serverPointer + "/type", "Transport", REMOTE),
                            FormField.of(serverPointer + "/url", "URL", CODE),
                            FormField.of(serverPointer + "/headers", "Headers", PAIRS))
                    : List.of(
                            FormField.of(serverPointer + "/command", "Command", CODE),
                            FormField.of(serverPointer + "/args", "Arguments", LIST),
                            FormField.of(serverPointer + "/env", "Environment", PAIRS));
            List<FormField> withName = new ArrayList<>(inputs);
            withName.add(FormField.of(serverPointer + "/" + NEW_NAME, "Rename to", TEXT));
            sections.add(new FormSection(name, server.has("url") ? "remote" : "stdio", withName, serverPointer, false));
        });
        sections.add(new FormSection(
                "Add a server",
                "",
                List.of(
                        FormField.of(NEW_ITEM_POINTER + "/name", "Name", TEXT),
                        FormField.ofChoices(NEW_ITEM_POINTER + "/type", "Transport", REMOTE)
                                .withHelp("stdio"),
                        FormField.of(NEW_ITEM_POINTER + "/run", "Command or URL", CODE),
                        FormField.of(NEW_ITEM_POINTER + "/args", "Arguments of a command", LIST),
                        FormField.of(NEW_ITEM_POINTER + "/env", "Environment of a command", PAIRS),
                        FormField.of(NEW_ITEM_POINTER + "/headers", "Headers for a URL", PAIRS)),
                null,
                !sections.isEmpty()));
        return sections;
    }

    @Override
    void addItem(ObjectNode tree, JsonNode newItem) {
        String name = newItem.path("name").stringValue("").strip();
        if (name.isEmpty() || !newItem.has("run")) {
            throw RequestRejectedException.invalid("A new server needs a name, and a command or URL.");
        }
        ObjectNode servers = getOrCreateObject(tree, JsonPointer.compile(serversPointer));
        requireUnusedName(servers, name);
        String commandOrUrl = newItem.path("run").asString().strip();
        String type = newItem.path("type").stringValue(commandOrUrl.matches("https?://.*") ? "http" : "");
        ObjectNode server = servers.putObject(name);
        if (type.isEmpty() ? newItem.has("headers") : newItem.has("args") || newItem.has("env")) {
            throw RequestRejectedException.invalid(
                    "A command takes arguments and an environment; a URL takes headers.");
        }
        if (type.isEmpty()) {
            server.put("command", commandOrUrl);
        } else {
            server.put("type", type).put("url", commandOrUrl);
        }
        for (String key : List.of("args", "env", "headers")) {
            newItem.optional(key).ifPresent(value -> server.set(key, value));
        }
    }

    @Override
    void normalizeTree(ObjectNode original, ObjectNode edited) {
        edited.at(serversPointer).forEachEntry((name, value) -> {
            JsonNode old = original.at(serversPointer).path(name);
            if (value instanceof ObjectNode server) {
                String command = server.path("command").stringValue("");
                String oldCommand = old.path("command").stringValue("");
                // A command that already had a space is a path, unless the user replaced it with another program.
                boolean samePath = oldCommand.contains(" ")
                        && oldCommand.matches("(?s)[^ ]*[/\\\\].*")
                        && command.startsWith(oldCommand.substring(0, oldCommand.indexOf(' ')));
                if (!command.isBlank() && !command.equals(oldCommand) && !samePath) {
                    ServerCommandLine.applyTo(server, command.strip());
                }
                if (server.has("url") && !server.path("url").equals(old.path("url"))) {
                    server.put(
                            "url",
                            requireUrl(name, server.path("url").asString().strip()));
                }
            }
        });
        if (edited.at(serversPointer) instanceof ObjectNode servers) {
            List.copyOf(servers.propertyNames()).forEach(name -> applyNewName(servers, name));
        }
    }

    private static void applyNewName(ObjectNode servers, String name) {
        if (servers.path(name) instanceof ObjectNode server && server.has(NEW_NAME)) {
            String newName = server.remove(NEW_NAME).asString().strip();
            servers.remove(name);
            requireUnusedName(servers, newName);
            servers.set(newName, server);
        }
    }

    private static void requireUnusedName(ObjectNode servers, String name) {
        if (servers.has(name)) {
            throw RequestRejectedException.invalid("This file already has a server called " + name + ".");
        }
    }

    private static String requireUrl(String server, String url) {
        if (!url.matches("(?i)(https?|wss?)://\\S+|\\$\\{\\S+")) {
            throw RequestRejectedException.invalid("The URL of " + server
                    + " must start with http://, https://, ws:// or wss://, and have no spaces.");
        }
        return url;
    }
}
