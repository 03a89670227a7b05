package dev.hookbeans.document.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.YamlDocument;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Reads the values of one YAML mapping. An invalid value throws a {@link DocumentException} with its line. */
public final class YamlFieldReader {

    private final YamlDocument document;
    private final String pointer;

    public YamlFieldReader(YamlDocument document) {
        this(document, "");
    }

    /** Reads the mapping at a JSON Pointer, such as an element of a list. */
    public YamlFieldReader(YamlDocument document, String pointer) {
        this.document = document;
        this.pointer = pointer;
        JsonNode mapping = document.at(pointer);
        if (!mapping.isObject() && !mapping.isMissingNode() && !mapping.isNull()) {
            throw new DocumentException.Decode(document.origin(pointer), "Expected lines like `key: value` here.");
        }
    }

    public YamlFieldReader getMapping(String key) {
        return new YamlFieldReader(document, JsonDocument.pointer(pointer, key));
    }

    public Collection<String> getKeys() {
        return document.at(pointer).propertyNames();
    }

    public JsonNode getNode(String key) {
        return document.at(pointer).path(key);
    }

    public boolean hasValue(String key) {
        return document.at(pointer).hasNonNull(key);
    }

    public Origin getOrigin(String key) {
        return document.origin(JsonDocument.pointer(pointer, key));
    }

    /** Throws if the mapping has a key that is not among the arguments. */
    public void rejectUnknownKeys(String... supportedKeys) {
        for (String key : getKeys()) {
            if (!List.of(supportedKeys).contains(key)) {
                throw createInvalidValueException(key, "the supported keys are " + String.join(", ", supportedKeys));
            }
        }
    }

    public String getString(String key, String defaultValue) {
        return hasValue(key) ? getRequired(key, Function.identity()) : defaultValue;
    }

    /** Parses a required scalar. {@code parser} throws {@link IllegalArgumentException} to reject the text. */
    public <T> T getRequired(String key, Function<String, T> parser) {
        return parseScalar(key, getNode(key).isFloatingPointNumber() ? readNumberAsText(key) : getNode(key), parser);
    }

    /** Returns a number's source text, because the version 3.10 would otherwise be read as 3.1. */
    private JsonNode readNumberAsText(String key) {
        Origin origin = getOrigin(key);
        String line = document.file()
                .text()
                .lines()
                .skip(origin.line() - 1)
                .findFirst()
                .orElse("");
        Matcher entry =
                Pattern.compile(Pattern.quote(key) + "\\W?\\s*:\\s+([\\d.]+)").matcher(line);
        return entry.find() ? StringNode.valueOf(entry.group(1)) : getNode(key);
    }

    public <T> @Nullable T getOptional(String key, Function<String, T> parser) {
        return hasValue(key) ? getRequired(key, parser) : null;
    }

    public <T> List<T> getList(String key, Function<String, T> parser) {
        if (hasValue(key) && !getNode(key).isArray()) {
            throw createInvalidValueException(key, "it must be a list");
        }
        return getNode(key)
                .valueStream()
                .map(item -> parseScalar(key, item, parser))
                .toList();
    }

    public boolean getBoolean(String key, boolean defaultValue) {
        if (hasValue(key) && !getNode(key).isBoolean()) {
            throw createInvalidValueException(key, "it must be true or false");
        }
        return hasValue(key) ? getNode(key).asBoolean() : defaultValue;
    }

    /** Reads an enum constant by its case-insensitive name. */
    public <E extends Enum<E>> E getEnum(String key, E defaultValue) {
        List<E> constants = List.of(defaultValue.getDeclaringClass().getEnumConstants());
        String text = getString(key, defaultValue.name());
        return constants.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> createInvalidValueException(
                        key, "it must be one of " + constants.toString().toLowerCase(Locale.ROOT)));
    }

    public DocumentException createInvalidValueException(String key, String reason) {
        return new DocumentException.Decode(getOrigin(key), "Cannot use `" + key + "`: " + reason + ".");
    }

    private <T> T parseScalar(String key, JsonNode value, Function<String, T> parser) {
        if (value.isMissingNode() || value.isNull() || value.isContainer()) {
            throw createInvalidValueException(key, value.isContainer() ? "it must be text" : "it is missing");
        }
        try {
            return parser.apply(value.asString());
        } catch (IllegalArgumentException e) {
            throw createInvalidValueException(key, String.valueOf(e.getMessage()));
        }
    }
}
