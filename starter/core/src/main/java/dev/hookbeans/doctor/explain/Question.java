package dev.hookbeans.doctor.explain;

import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.event.EventType;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.internal.HookSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The event to explain.
 *
 * @param subject what matchers test: the tool's name, a session's source, and so on
 * @param input the tool's input; empty for other events
 * @param mode the session's permission mode, if not that of the settings
 */
public record Question(String event, Optional<String> subject, JsonNode input, Optional<String> mode) {

    private static final List<String> MODES =
            List.of("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions");

    /** The field of each tool's input that permission rules match against. */
    private static final Map<String, String> MAIN_FIELDS = Map.ofEntries(
            Map.entry("Bash", "command"),
            Map.entry("Monitor", "command"),
            Map.entry("PowerShell", "command"),
            Map.entry("Read", "file_path"),
            Map.entry("Edit", "file_path"),
            Map.entry("Write", "file_path"),
            Map.entry("NotebookEdit", "notebook_path"),
            Map.entry("Glob", "path"),
            Map.entry("Grep", "path"),
            Map.entry("WebFetch", "url"),
            Map.entry("WebSearch", "query"),
            Map.entry("Agent", "subagent_type"),
            Map.entry("Skill", "skill"));

    public Question {
        if (!HookSettings.getEventNames().contains(event)) {
            String hint = NameSuggester.findClosestName(event, HookSettings.getEventNames())
                    .map(name -> "Did you mean " + name + "?")
                    .orElse("The events are " + String.join(", ", HookSettings.getEventNames()) + ".");
            throw new IllegalArgumentException("There is no event " + event + ". " + hint);
        }
        if (!input.isObject()) {
            throw new IllegalArgumentException("A tool's input must be a JSON object.");
        }
        if (!MODES.contains(mode.orElse("default"))) {
            throw new IllegalArgumentException("The permission modes are " + String.join(", ", MODES) + ".");
        }
    }

    /** Returns a question about {@code event} with no subject. */
    public static Question of(String event) {
        return new Question(event, Optional.empty(), JsonNodeFactory.instance.objectNode(), Optional.empty());
    }

    /** Returns a question about the event in a hook {@code payload}. */
    public static Question of(JsonNode payload) {
        String event = payload.path("hook_event_name").asString("");
        return new Question(
                event,
                EventType.named(event).findMatcherSubject(payload),
                payload.optional("tool_input").orElseGet(JsonNodeFactory.instance::objectNode),
                payload.path("permission_mode").stringValueOpt());
    }

    /** Returns a copy with the value that matchers test, such as {@code Bash} or {@code startup}. */
    public Question about(String subject) {
        String current = isAboutTool() ? PermissionRule.parse(subject).tool() : subject;
        return new Question(event, Optional.of(current), input, mode);
    }

    /**
     * Returns a copy with {@code tool} and its main {@code argument}: the command, path, URL, query, subagent type or
     * skill.
     */
    public Question call(String tool, String argument) {
        String field = MAIN_FIELDS.get(PermissionRule.parse(tool).tool());
        if (field == null) {
            String hint = NameSuggester.findClosestName(tool, MAIN_FIELDS.keySet())
                    .map(name -> "Did you mean " + name + "? ")
                    .orElse("");
            throw new IllegalArgumentException(hint + "Give the input of " + tool + " as a JSON object.");
        }
        return call(tool, Map.of(field, argument));
    }

    /** Returns a copy with {@code tool} and its complete {@code input}, as a map, a record or a tree. */
    public Question call(String tool, Object input) {
        return new Question(event, subject, JsonMapper.shared().valueToTree(input), mode).about(tool);
    }

    public Question inMode(String mode) {
        return new Question(event, subject, input, Optional.of(mode));
    }

    boolean isAboutTool() {
        return EventType.named(event).isToolEvent();
    }

    /** Returns the input field that permission rules match against, if it is present. */
    Optional<String> getArgument() {
        return subject.map(MAIN_FIELDS::get).flatMap(field -> input.path(field).stringValueOpt());
    }

    /** Omits the input, which may contain secrets. */
    @Override
    public String toString() {
        return event + subject.map(text -> " " + text).orElse("");
    }
}
