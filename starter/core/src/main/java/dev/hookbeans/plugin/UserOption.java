package dev.hookbeans.plugin;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A configuration option that a plugin prompts its user for and references as <code>${user_config.name}</code>. */
public record UserOption(JsonNode json) {

    /** The type of the option's value. */
    public enum Type {
        STRING,
        NUMBER,
        BOOLEAN,
        DIRECTORY,
        FILE
    }

    public static UserOption of(Type type, String title, String description) {
        return new UserOption(JsonNodeFactory.instance
                .objectNode()
                .put("type", type.name().toLowerCase(Locale.ROOT))
                .put("title", title)
                .put("description", description));
    }

    public UserOption required() {
        return with("required", true);
    }

    /** Returns a copy whose input is masked and whose value is not stored in the settings file. */
    public UserOption sensitive() {
        return with("sensitive", true);
    }

    /** Returns a copy that accepts a list of values. */
    public UserOption multiple() {
        return with("multiple", true);
    }

    public UserOption byDefault(Object value) {
        return with("default", value);
    }

    public UserOption between(Number min, Number max) {
        return with("min", min).with("max", max);
    }

    /** The value type, or empty if it is missing or unsupported. */
    public Optional<Type> type() {
        return Stream.of(Type.values())
                .filter(type -> type.name()
                        .toLowerCase(Locale.ROOT)
                        .equals(json.path("type").stringValue("")))
                .findFirst();
    }

    public String title() {
        return json.path("title").stringValue("");
    }

    public String description() {
        return json.path("description").stringValue("");
    }

    public boolean isRequired() {
        return json.path("required").booleanValue(false);
    }

    public boolean isSensitive() {
        return json.path("sensitive").booleanValue(false);
    }

    private UserOption with(String key, Object value) {
        return new UserOption(
                ((ObjectNode) json.deepCopy()).set(key, JsonMapper.shared().valueToTree(value)));
    }
}
