package dev.hookbeans.document;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Transforms one tree into another with minimal operations, so that an edit preserves the rest of the file's text. */
record TreePatch(BiConsumer<String, Object> set, BiConsumer<String, Object> append, Consumer<String> remove) {

    void apply(String pointer, JsonNode from, JsonNode to) {
        if (from.equals(to)) {
            return;
        }
        if (from.isObject() && to.isObject()) {
            to.forEachEntry((key, value) -> apply(JsonDocument.pointer(pointer, key), from.path(key), value));
            from.propertyNames().stream()
                    .filter(key -> !to.has(key))
                    .forEach(key -> remove.accept(JsonDocument.pointer(pointer, key)));
        } else if (from.isArray() && to.isArray()) {
            applyToList(pointer, new ArrayList<>(from.values()), List.copyOf(to.values()));
        } else {
            set.accept(pointer, to);
        }
    }

    private void applyToList(String pointer, List<JsonNode> from, List<JsonNode> to) {
        List<AbstractDelta<JsonNode>> deltas = DiffUtils.diff(from, to).getDeltas();
        for (int d = deltas.size() - 1; d >= 0; d--) {
            var source = deltas.get(d).getSource();
            int replaced = source.getPosition() + deltas.get(d).getTarget().size();
            for (int index = source.last(); index >= replaced; index--) {
                remove.accept(pointer + "/" + index);
                from.remove(index);
            }
        }
        for (int index = 0; index < to.size(); index++) {
            if (index < from.size()) {
                apply(pointer + "/" + index, from.get(index), to.get(index));
            } else {
                append.accept(pointer, to.get(index));
            }
        }
    }
}
