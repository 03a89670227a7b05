package dev.hookbeans.document;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A three-way merge of trees, by key and by list element. A missing node represents an absent value. */
record TreeMerge(ConflictResolver resolver) {

    JsonNode merge(String pointer, JsonNode base, JsonNode edited, JsonNode current) {
        if (edited.equals(base) || edited.equals(current)) {
            return current;
        }
        if (current.equals(base)) {
            return edited;
        }
        List<JsonNode> versions = List.of(base, edited, current);
        boolean removed = edited.isMissingNode() || current.isMissingNode();
        // A top-level object is a section of independent members. A nested one, such as a server, is removed whole.
        boolean objects = versions.stream().allMatch(node -> node.isObject() || node.isMissingNode())
                && (!removed || pointer.lastIndexOf('/') == 0);
        // The union of two argument lists is a command that neither side wrote.
        boolean lists = versions.stream().allMatch(node -> node.isArray() || node.isMissingNode())
                && !pointer.endsWith("/args");
        if (!objects && !lists) {
            return resolver.resolveValue(pointer, edited, current);
        }
        JsonNode merged =
                objects ? mergeObjects(pointer, base, edited, current) : mergeLists(pointer, base, edited, current);
        return removed && merged.isEmpty() ? MissingNode.getInstance() : merged;
    }

    private JsonNode mergeObjects(String pointer, JsonNode base, JsonNode edited, JsonNode current) {
        Set<String> keys = new LinkedHashSet<>(current.propertyNames());
        keys.addAll(edited.propertyNames());
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        for (String key : keys) {
            JsonNode value =
                    merge(JsonDocument.pointer(pointer, key), base.path(key), edited.path(key), current.path(key));
            if (!value.isMissingNode()) {
                merged.set(key, value);
            }
        }
        return merged;
    }

    private JsonNode mergeLists(String pointer, JsonNode baseList, JsonNode editedList, JsonNode currentList) {
        List<JsonNode> base = baseList.valueStream().toList();
        ListChanges edited = new ListChanges(base, editedList.valueStream().toList());
        ListChanges current = new ListChanges(base, currentList.valueStream().toList());
        if (edited.overlapsAmbiguously(current) || current.overlapsAmbiguously(edited)) {
            return resolver.resolveValue(pointer, editedList, currentList);
        }
        List<JsonNode> candidates = new ArrayList<>();
        for (int index = 0; index <= base.size(); index++) {
            candidates.addAll(current.insertions.getOrDefault(index, List.of()));
            candidates.addAll(edited.insertions.getOrDefault(index, List.of()));
            if (index < base.size()) {
                JsonNode element = base.get(index);
                candidates.add(merge(
                        pointer + "/" + index,
                        element,
                        edited.replacements.getOrDefault(index, element),
                        current.replacements.getOrDefault(index, element)));
            }
        }
        Set<JsonNode> baseElements = new HashSet<>(base);
        Map<JsonNode, Integer> counts = new HashMap<>();
        ArrayNode merged = JsonNodeFactory.instance.arrayNode();
        for (JsonNode element : candidates) {
            int editedCount = Collections.frequency(edited.elements, element);
            int currentCount = Collections.frequency(current.elements, element);
            // A move on one side does not undo a removal on the other, and what both sides added is added once.
            boolean removed = baseElements.contains(element) && Math.min(editedCount, currentCount) == 0;
            int maxCount = Math.max(1, Math.max(editedCount, currentCount));
            if (!element.isMissingNode() && !removed && counts.merge(element, 1, Integer::sum) <= maxCount) {
                merged.add(element);
            }
        }
        return merged;
    }

    /** One side's changes to a list, by index into the base list. */
    private static final class ListChanges {

        final List<JsonNode> elements;
        final Map<Integer, List<JsonNode>> insertions = new HashMap<>();

        /** The replacement elements by index; a missing node for a removed element. */
        final Map<Integer, JsonNode> replacements = new HashMap<>();

        /** The indexes of the objects and lists for which the diff cannot distinguish a modification from a removal. */
        final Set<Integer> ambiguous = new HashSet<>();

        ListChanges(List<JsonNode> base, List<JsonNode> elements) {
            this.elements = elements;
            for (AbstractDelta<JsonNode> delta : DiffUtils.diff(base, elements).getDeltas()) {
                List<JsonNode> source = delta.getSource().getLines();
                List<JsonNode> target = delta.getTarget().getLines();
                int start = delta.getSource().getPosition();
                boolean modified = source.size() == 1
                        && target.size() == 1
                        && source.getFirst().isContainer()
                        && !base.contains(target.getFirst())
                        && !elements.contains(source.getFirst());
                if (modified) {
                    replacements.put(start, target.getFirst());
                    continue;
                }
                insertions.computeIfAbsent(start, _ -> new ArrayList<>()).addAll(target);
                for (int offset = 0; offset < source.size(); offset++) {
                    replacements.put(start + offset, MissingNode.getInstance());
                    if (source.get(offset).isContainer() && !target.isEmpty()) {
                        ambiguous.add(start + offset);
                    }
                }
            }
        }

        boolean overlapsAmbiguously(ListChanges other) {
            return !Collections.disjoint(ambiguous, other.replacements.keySet());
        }
    }
}
