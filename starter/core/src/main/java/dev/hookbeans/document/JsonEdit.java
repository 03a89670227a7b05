package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Edits one JSON file by pointer. All other bytes are preserved, new text follows the surrounding format, and removing
 * an added value restores the original text. Each step sees the result of the previous ones. A value is anything that
 * Jackson can serialize: a string, number, map, list, record or tree.
 */
public final class JsonEdit {

    private final TextFile file;
    private final JsonNode original;
    private JsonNode tree;
    private String text;

    JsonEdit(JsonDocument document) {
        this.file = document.file();
        this.original = document.root();
        this.tree = original.deepCopy();
        this.text = file.text().isBlank() ? "{}" + file.lineEnd() : file.text();
    }

    /** The value at a pointer after the steps so far, or a missing node. */
    public JsonNode at(String pointer) {
        return tree.at(pointer).deepCopy();
    }

    /**
     * Sets a member or replaces an element, creating missing parents as objects.
     *
     * @throws DocumentException.Decode if something other than an object is at a parent location
     */
    public JsonEdit set(String pointer, Object value) {
        set(JsonPointer.compile(pointer), toTree(value));
        return this;
    }

    /**
     * Adds an element to the end of an array, creating it if it is missing.
     *
     * @throws DocumentException.Decode if something other than an array is there
     */
    public JsonEdit append(String pointer, Object value) {
        JsonNode target = tree.at(pointer);
        if (target.isMissingNode()) {
            return set(pointer, List.of(value));
        }
        JsonPointer at = JsonPointer.compile(pointer);
        if (!(target instanceof ArrayNode array)) {
            throw createTypeMismatchException(at, "a list");
        }
        JsonNode element = toTree(value);
        text = createSplicer().add(at, null, element);
        array.add(element);
        return this;
    }

    /** Removes a member or element, if it is there. Its parent stays, even if empty. */
    public JsonEdit remove(String pointer) {
        JsonPointer at = JsonPointer.compile(pointer);
        if (at.matches()) {
            throw new IllegalArgumentException("The root cannot be removed. Delete the file instead.");
        }
        if (tree.at(at).isMissingNode()) {
            return this;
        }
        JsonNode parent = tree.at(at.head());
        if (parent instanceof ObjectNode object) {
            object.remove(at.last().getMatchingProperty());
            removeEveryMember(at);
        } else {
            ((ArrayNode) parent).remove(at.last().getMatchingIndex());
            text = createSplicer().remove(at);
        }
        return this;
    }

    /**
     * Renames a member without moving it.
     *
     * @throws DocumentException.Decode if there is no such member, or the name is taken
     */
    public JsonEdit rename(String pointer, String name) {
        JsonPointer at = JsonPointer.compile(pointer);
        if (at.matches() || tree.at(at).isMissingNode() || !(tree.at(at.head()) instanceof ObjectNode parent)) {
            throw createTypeMismatchException(at, "a member of an object");
        }
        if (parent.has(name)) {
            throw createTypeMismatchException(at.head().appendProperty(name), "absent");
        }
        text = createSplicer().rename(at, name);
        parent.set(name, parent.remove(at.last().getMatchingProperty()));
        removeEveryMember(at);
        return this;
    }

    /** Applies the differences between two trees in small steps, so that values which are equal keep their text. */
    public JsonEdit patch(JsonNode before, JsonNode after) {
        new TreePatch(this::set, this::append, this::remove).apply("", before, after);
        return this;
    }

    /** The plan for these steps; empty if they leave the content as it was. */
    public EditPlan plan() {
        if (tree.equals(original)) {
            return EditPlan.none();
        }
        if (!parsesToExpectedTree()) {
            throw new DocumentException.Write(
                    file.path(), "The edit cannot be made without changing other values. Make it by hand.");
        }
        return file.replace(text);
    }

    /** Removes all duplicates of the key, since an earlier one would otherwise take effect. */
    private void removeEveryMember(JsonPointer at) {
        for (JsonSplicer splicer = createSplicer(); splicer.containsPointer(at); splicer = createSplicer()) {
            text = splicer.remove(at);
        }
    }

    private boolean parsesToExpectedTree() {
        try {
            return JsonMappers.LENIENT.readTree(text).equals(tree);
        } catch (JacksonException e) {
            return false;
        }
    }

    private void set(JsonPointer at, JsonNode value) {
        JsonNode current = tree.at(at);
        if (current.equals(value)) {
            return;
        }
        if (at.matches()) {
            text = createSplicer().replace(at, value);
            tree = value;
            return;
        }
        JsonNode parent = tree.at(at.head());
        String key = at.last().getMatchingProperty();
        if (parent.isMissingNode()) {
            set(at.head(), JsonMappers.STRICT.createObjectNode().set(key, value));
        } else if (parent instanceof ObjectNode object) {
            text = current.isMissingNode()
                    ? createSplicer().add(at.head(), key, value)
                    : createSplicer().replace(at, value);
            object.set(key, value);
        } else if (parent instanceof ArrayNode array && !current.isMissingNode()) {
            text = createSplicer().replace(at, value);
            array.set(at.last().getMatchingIndex(), value);
        } else {
            throw createTypeMismatchException(
                    at.head(), parent.isArray() ? "an object, or a list with an element " + key : "an object");
        }
    }

    private JsonSplicer createSplicer() {
        return new JsonSplicer(text, file.lineEnd());
    }

    private DocumentException createTypeMismatchException(JsonPointer at, String expected) {
        Origin origin = JsonDocument.parseLenient(file).origin(at.toString());
        return new DocumentException.Decode(
                origin, (at.matches() ? "The whole file" : at.toString()) + " must be " + expected + " for this edit.");
    }

    /** Converts through JSON text, so that numbers get the same node types as when the file is reparsed. */
    private static JsonNode toTree(Object value) {
        return JsonMappers.STRICT.readTree(JsonMappers.STRICT.writeValueAsString(value));
    }
}
