package dev.hookbeans.console.forms;

import dev.hookbeans.console.RequestRejectedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Maps part of a JSON tree to form fields, and applies the posted values. Values without a field are preserved. */
public abstract class Form {

    /** The JSON Pointer prefix of the inputs that describe an item to add. No file has such a key. */
    static final String NEW_ITEM_POINTER = "/#draft";

    private final String title;

    Form(String title) {
        this.title = title;
    }

    public String getTitle() {
        return title;
    }

    /** Returns the form's value of the {@code view} request parameter. */
    public String getName() {
        return title.toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    public abstract List<FormSection> createSections(JsonNode tree);

    /** Inserts into {@code tree} the new item that the {@link #NEW_ITEM_POINTER} fields describe. */
    void addItem(ObjectNode tree, JsonNode newItem) {}

    /** Normalizes {@code edited} once all inputs are applied to it. */
    void normalizeTree(ObjectNode original, ObjectNode edited) {}

    void removeItem(ObjectNode tree, JsonPointer item) {
        JsonNode parent = tree.at(item.head());
        if (parent instanceof ArrayNode list) {
            list.remove(item.last().getMatchingIndex());
        } else if (parent instanceof ObjectNode object) {
            object.remove(item.last().getMatchingProperty());
        }
    }

    /**
     * Returns a copy of {@code tree} with the {@code posted} values, which are keyed by field pointer. The key {@code
     * remove} lists the items to remove.
     */
    public ObjectNode applyValues(ObjectNode tree, Map<String, List<String>> posted) {
        ObjectNode result = tree.deepCopy();
        List<String> removed = new ArrayList<>();
        for (FormSection section : createSections(tree)) {
            for (FormField input : section.inputs()) {
                List<String> texts = posted.get(input.pointer());
                if (texts != null && input.canEdit(tree)) {
                    updateValue(result, input, normalizeValues(input, texts));
                }
            }
            if (section.removable() != null
                    && posted.getOrDefault("remove", List.of()).contains(section.removable())) {
                removed.add(0, section.removable());
            }
        }
        removed.forEach(item -> removeItem(result, JsonPointer.compile(item)));
        JsonNode newItem = result.remove(NEW_ITEM_POINTER.substring(1));
        if (newItem != null) {
            addItem(result, newItem);
        }
        normalizeTree(tree, result);
        return result;
    }

    /**
     * Normalizes posted values. Skips a list's first value, a placeholder that makes the browser post an empty list
     * too.
     */
    private static List<String> normalizeValues(FormField input, List<String> texts) {
        boolean rows = input.type() == FormField.Type.LIST || input.type() == FormField.Type.PAIRS;
        return texts.stream()
                .skip(rows ? 1 : 0)
                .map(FormField::normalizeLineEndings)
                .toList();
    }

    private void updateValue(ObjectNode tree, FormField input, List<String> texts) {
        if (texts.equals(input.getTexts(tree))) {
            return;
        }
        JsonPointer pointer = JsonPointer.compile(input.pointer());
        String key = pointer.last().getMatchingProperty();
        JsonNode value = input.parseValue(texts, tree.at(pointer));
        if (!value.isMissingNode()) {
            getOrCreateObject(tree, pointer.head()).set(key, value);
        } else if (tree.at(pointer.head()) instanceof ObjectNode parent) {
            parent.remove(key);
        }
    }

    /** Returns the object at {@code pointer}, creating it if it is missing. */
    static ObjectNode getOrCreateObject(ObjectNode tree, JsonPointer pointer) {
        JsonNode found = tree.at(pointer);
        if (found instanceof ObjectNode object) {
            return object;
        }
        if (!found.isMissingNode()) {
            throw RequestRejectedException.invalid(
                    pointer + " is not an object in this file. Fix it in the Text view first.");
        }
        return getOrCreateObject(tree, Objects.requireNonNull(pointer.head()))
                .putObject(pointer.last().getMatchingProperty());
    }
}
