package dev.hookbeans.console.forms;

import static dev.hookbeans.console.forms.FormField.Type.CODE;
import static dev.hookbeans.console.forms.FormField.Type.LIST;
import static dev.hookbeans.console.forms.FormField.Type.LONG;
import static dev.hookbeans.console.forms.FormField.Type.NUMBER;
import static dev.hookbeans.console.forms.FormField.Type.PAIRS;
import static dev.hookbeans.console.forms.FormField.Type.TEXT;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.settings.internal.HookSettings;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The {@code hooks} of a settings file, a plugin's hooks file or its manifest: a section for each handler. */
final class HooksForm extends Form {

    private static final String MATCHER_HELP = "Blank for all, or as in Edit|Write";

    HooksForm() {
        super("Hooks");
    }

    @Override
    public List<FormSection> createSections(JsonNode tree) {
        List<FormSection> sections = new ArrayList<>();
        tree.path("hooks").forEachEntry((event, groups) -> {
            for (int groupIndex = 0; groups.isArray() && groupIndex < groups.size(); groupIndex++) {
                JsonNode handlers = groups.get(groupIndex).path("hooks");
                for (int handlerIndex = 0; handlers.isArray() && handlerIndex < handlers.size(); handlerIndex++) {
                    sections.add(createHandlerSection(
                            event,
                            JsonDocument.pointer("/hooks", event, groupIndex),
                            handlerIndex,
                            handlers.get(handlerIndex)));
                }
            }
        });
        sections.add(new FormSection(
                "Add a hook",
                "",
                List.of(
                        FormField.ofChoices(NEW_ITEM_POINTER + "/event", "Event", HookSettings.getEventNames()),
                        FormField.of(NEW_ITEM_POINTER + "/matcher", "Matcher", TEXT)
                                .withHelp(MATCHER_HELP),
                        FormField.ofChoices(
                                        NEW_ITEM_POINTER + "/type",
                                        "Type",
                                        List.of("http", "prompt", "agent", "mcp_tool"))
                                .withHelp("command"),
                        FormField.of(NEW_ITEM_POINTER + "/run", "Command, URL or prompt", CODE),
                        FormField.of(NEW_ITEM_POINTER + "/server", "MCP server", TEXT)
                                .withHelp("For mcp_tool"),
                        FormField.of(NEW_ITEM_POINTER + "/tool", "MCP tool", TEXT)
                                .withHelp("For mcp_tool")),
                null,
                !sections.isEmpty()));
        return sections;
    }

    private static FormSection createHandlerSection(String event, String group, int index, JsonNode handler) {
        String handlerPointer = group + "/hooks/" + index;
        String type = handler.path("type").stringValue("");
        List<FormField> inputs = new ArrayList<>();
        if (index == 0) {
            inputs.add(FormField.of(group + "/matcher", "Matcher", TEXT).withHelp(MATCHER_HELP));
        }
        inputs.add(FormField.of(handlerPointer + "/if", "Only if", TEXT).withHelp("A rule, as in Bash(git *)"));
        inputs.add(FormField.of(handlerPointer + "/timeout", "Timeout in seconds", NUMBER));
        inputs.addAll(
                switch (type) {
                    case "http" ->
                        List.of(
                                FormField.of(handlerPointer + "/url", "URL", CODE),
                                FormField.of(handlerPointer + "/headers", "Headers", PAIRS));
                    case "prompt", "agent" -> List.of(FormField.of(handlerPointer + "/prompt", "Prompt", LONG));
                    case "mcp_tool" ->
                        List.of(
                                FormField.of(handlerPointer + "/server", "Server", TEXT),
                                FormField.of(handlerPointer + "/tool", "Tool", TEXT),
                                FormField.of(handlerPointer + "/input", "Input", PAIRS));
                    default -> List.of(FormField.of(handlerPointer + "/command", "Command", CODE));
                });
        if (handler.has("args")) {
            inputs.add(FormField.of(handlerPointer + "/args", "Arguments", LIST));
        }
        return new FormSection(
                event, type + (index == 0 ? "" : ", with the matcher above"), inputs, handlerPointer, false);
    }

    @Override
    void addItem(ObjectNode tree, JsonNode newItem) {
        if (!newItem.has("event")) {
            throw RequestRejectedException.invalid("A new hook needs an event.");
        }
        String event = newItem.path("event").asString();
        ObjectNode hooks = getOrCreateObject(tree, JsonPointer.compile("/hooks"));
        if (hooks.has(event) && !hooks.path(event).isArray()) {
            throw RequestRejectedException.invalid(
                    event + " is not a list in this file. Fix it in the Text view first.");
        }
        ObjectNode group = hooks.withArrayProperty(event).addObject();
        newItem.optional("matcher").ifPresent(matcher -> group.set("matcher", matcher));
        String type = newItem.path("type")
                .stringValue(newItem.path("run").stringValue("").matches("https?://\\S+") ? "http" : "command");
        ObjectNode handler = group.putArray("hooks").addObject().put("type", type);
        switch (type) {
            case "command" -> handler.set("command", requireField(newItem, "run", "a command"));
            case "http" -> handler.set("url", requireField(newItem, "run", "a URL"));
            case "mcp_tool" ->
                handler.set("server", requireField(newItem, "server", "an MCP server"))
                        .set("tool", requireField(newItem, "tool", "an MCP tool"));
            default -> handler.set("prompt", requireField(newItem, "run", "a prompt"));
        }
    }

    private static JsonNode requireField(JsonNode newItem, String field, String description) {
        return newItem.optional(field)
                .orElseThrow(() -> RequestRejectedException.invalid("The new hook needs " + description + "."));
    }

    /** Removes {@code handler}, then its matcher group and its event if they become empty. */
    @Override
    void removeItem(ObjectNode tree, JsonPointer handler) {
        super.removeItem(tree, handler);
        JsonPointer group = handler.head().head();
        if (tree.at(handler.head()).isEmpty()) {
            super.removeItem(tree, group);
        }
        if (tree.at(group.head()).isEmpty()) {
            super.removeItem(tree, group.head());
        }
    }
}
