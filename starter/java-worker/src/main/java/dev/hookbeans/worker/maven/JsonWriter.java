package dev.hookbeans.worker.maven;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** A minimal JSON serializer, because Maven exports no JSON library to its extensions. */
final class JsonWriter {

    private JsonWriter() {}

    /** Writes maps as objects, collections as arrays, and any other value as a string, in ASCII. */
    static String write(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(JsonWriter::write).collect(Collectors.joining(",", "[", "]"));
        }
        return value.toString()
                .chars()
                .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                        ? String.format("\\u%04x", c)
                        : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
