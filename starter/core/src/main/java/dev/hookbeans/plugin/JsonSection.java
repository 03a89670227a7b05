package dev.hookbeans.plugin;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The value at {@code pointer} in a JSON document, such as a manifest, a marketplace entry or a hooks object. */
record JsonSection(JsonDocument document, String pointer) {

    JsonNode getJson() {
        return document.at(pointer);
    }

    JsonSection getChild(Object... segments) {
        return new JsonSection(document, JsonDocument.pointer(pointer, segments));
    }

    /** Returns the elements of an array, an empty list for a missing value, and otherwise this section alone. */
    List<JsonSection> getItems() {
        JsonNode json = getJson();
        if (json.isArray()) {
            return IntStream.range(0, json.size()).mapToObj(this::getChild).toList();
        }
        return json.isMissingNode() ? List.of() : List.of(this);
    }

    Origin getOrigin() {
        return document.origin(pointer);
    }

    /** Plans to replace this section with {@code value}. */
    EditPlan planReplacement(Object value) {
        return document.edit().set(pointer, value).plan();
    }
}
