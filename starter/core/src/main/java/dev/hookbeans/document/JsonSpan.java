package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;

/**
 * The source range of a JSON value.
 *
 * @param key its name, if it is a member of an object
 * @param head where its name starts, or else the value
 * @param members an object's children by name; of duplicate keys the last wins
 */
record JsonSpan(
        @Nullable String key, int head, int start, int end, List<JsonSpan> children, Map<String, JsonSpan> members) {

    /** Indexes text that is known to parse. */
    static JsonSpan buildIndex(String text) {
        try (JsonParser parser = JsonMappers.LENIENT.createParser(text.toCharArray())) {
            parser.nextToken();
            return read(parser);
        }
    }

    private static JsonSpan read(JsonParser parser) {
        int head = getTokenStart(parser);
        String key = null;
        if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
            key = parser.currentName();
            parser.nextToken();
        }
        int start = getTokenStart(parser);
        if (parser.currentToken().isStructStart()) {
            List<JsonSpan> children = new ArrayList<>();
            while (!parser.nextToken().isStructEnd()) {
                children.add(read(parser));
            }
            Map<String, JsonSpan> members = new HashMap<>();
            children.stream().filter(child -> child.key != null).forEach(child -> members.put(child.key, child));
            return new JsonSpan(
                    key, head, start, getTokenStart(parser) + 1, children, members.isEmpty() ? Map.of() : members);
        }
        parser.finishToken();
        int end = parser.currentToken() == JsonToken.VALUE_STRING
                ? (int) parser.currentLocation().getCharOffset()
                : start + parser.getStringLength();
        return new JsonSpan(key, head, start, end, List.of(), Map.of());
    }

    private static int getTokenStart(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    /** The child that the pointer's first step names. */
    @Nullable
    JsonSpan findChild(JsonPointer pointer) {
        if (!children.isEmpty() && children.getFirst().key == null) {
            int index = pointer.getMatchingIndex();
            return index >= 0 && index < children.size() ? children.get(index) : null;
        }
        return members.get(pointer.getMatchingProperty());
    }

    /** Returns the value at {@code pointer}, or its nearest existing ancestor. */
    JsonSpan findNearest(JsonPointer pointer) {
        JsonSpan child = pointer.matches() ? null : findChild(pointer);
        return child == null ? this : child.findNearest(pointer.tail());
    }
}
