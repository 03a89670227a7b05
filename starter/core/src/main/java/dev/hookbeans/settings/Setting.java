package dev.hookbeans.settings;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A settings value and its origin. Object members and array elements are also settings, each with its own origin. A
 * merged object or array has the origin of the contributing scope with the highest precedence.
 */
public final class Setting {

    private final SettingsScope scope;
    private final JsonDocument document;
    private final String pointer;
    private final JsonNode rawValue;
    private final Map<String, Setting> members;
    private final List<Setting> elements;
    private final List<Setting> shadows;

    Setting(
            SettingsScope scope,
            JsonDocument document,
            String pointer,
            JsonNode rawValue,
            Map<String, Setting> members,
            List<Setting> elements,
            List<Setting> shadows) {
        this.scope = scope;
        this.document = document;
        this.pointer = pointer;
        this.rawValue = rawValue;
        this.members = Collections.unmodifiableMap(members);
        this.elements = List.copyOf(elements);
        this.shadows = List.copyOf(shadows);
    }

    /** A copy of the value. */
    public JsonNode value() {
        if (rawValue.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            members.forEach((key, member) -> object.set(key, member.value()));
            return object;
        }
        if (rawValue.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            elements.forEach(element -> array.add(element.value()));
            return array;
        }
        return rawValue;
    }

    /** The value with secrets masked, for display. */
    public JsonNode masked() {
        return Secrets.mask(pointer, value());
    }

    public SettingsScope scope() {
        return scope;
    }

    public Origin origin() {
        return document.origin(pointer);
    }

    /** The document that defines this value. */
    public JsonDocument document() {
        return document;
    }

    /** The JSON Pointer in {@link #document()}. An element's index may differ from its index in the merged array. */
    public String pointer() {
        return pointer;
    }

    /** The values in other files that this one overrides or duplicates. */
    public List<Setting> shadows() {
        return shadows;
    }

    /** The members by key. Empty unless this is an object. */
    public Map<String, Setting> members() {
        return members;
    }

    /** The elements. Empty unless this is an array. */
    public List<Setting> elements() {
        return elements;
    }

    /** The setting at a JSON Pointer below this one. */
    public Optional<Setting> get(String pointer) {
        Setting found = this;
        for (JsonPointer rest = JsonPointer.compile(pointer); found != null && !rest.matches(); rest = rest.tail()) {
            int index = rest.getMatchingIndex();
            found = index >= 0 && index < found.elements.size()
                    ? found.elements.get(index)
                    : found.members.get(rest.getMatchingProperty());
        }
        return Optional.ofNullable(found);
    }

    /** Adds this setting's descendants to the map, keyed by JSON Pointer, parents first. */
    void collectDescendants(String mergedPointer, Map<String, Setting> settingsByPointer) {
        Map<String, Setting> children = new LinkedHashMap<>(members);
        elements.forEach(element -> children.put(Integer.toString(children.size()), element));
        children.forEach((key, child) -> {
            String childPointer = JsonDocument.pointer(mergedPointer, key);
            settingsByPointer.put(childPointer, child);
            child.collectDescendants(childPointer, settingsByPointer);
        });
    }

    /** Merges this value with one of higher precedence at the same pointer, following Claude Code's rules. */
    Setting mergeWith(Setting higher, String mergedPointer) {
        List<JsonNode> strictest = SettingsSchema.VALUES_BY_STRICTNESS
                .path(mergedPointer)
                .valueStream()
                .toList();
        int rank = strictest.indexOf(rawValue);
        if (rank >= 0 && !strictest.subList(0, rank + 1).contains(higher.rawValue)) {
            return withShadowed(higher);
        }
        if (higher.scope == SettingsScope.PROJECT
                && rawValue.equals(SettingsSchema.PROJECT_CANNOT_OVERRIDE.get(mergedPointer))) {
            return withShadowed(higher);
        }
        if (higher.isFallbackForInvalidMode()
                && scope == higher.scope
                && ManagedSettingsFallbacks.RESTRICTIVE_MODES.contains(rawValue.asString(""))) {
            return this;
        }
        if (!rawValue.isContainer()
                || rawValue.getNodeType() != higher.rawValue.getNodeType()
                || isReplacedBy(higher, mergedPointer)) {
            return higher.withShadowed(this);
        }
        Map<String, Setting> merged = new LinkedHashMap<>(members);
        higher.members.forEach((key, member) -> merged.merge(
                key, member, (first, second) -> first.mergeWith(second, JsonDocument.pointer(mergedPointer, key))));
        // Containers are never deduplicated, so each is keyed by identity.
        Map<Object, Setting> joined = new LinkedHashMap<>();
        Stream.concat(elements.stream(), higher.elements.stream())
                .forEach(element -> joined.merge(
                        element.rawValue.isContainer() ? element : element.rawValue,
                        element,
                        (first, second) -> second.withShadowed(first)));
        return new Setting(
                higher.scope,
                higher.document,
                higher.pointer,
                higher.rawValue,
                merged,
                List.copyOf(joined.values()),
                shadows);
    }

    /**
     * Whether this is the fallback for an invalid managed {@code defaultMode}, which overrides only more permissive
     * modes.
     */
    private boolean isFallbackForInvalidMode() {
        return scope == SettingsScope.MANAGED
                && pointer.equals("/permissions/defaultMode")
                && rawValue.asString().equals("default")
                && !ManagedSettingsFallbacks.RESTRICTIVE_MODES.contains(
                        document.at(pointer).asString(""));
    }

    /** Whether the value of higher precedence replaces this container instead of being merged with it. */
    private boolean isReplacedBy(Setting higher, String mergedPointer) {
        boolean overriddenByManaged = higher.scope == SettingsScope.MANAGED && scope != SettingsScope.MANAGED;
        return SettingsSchema.REPLACED_NOT_MERGED.contains(mergedPointer)
                || SettingsSchema.REPLACED_NOT_MERGED.contains(
                        mergedPointer.substring(0, mergedPointer.lastIndexOf('/') + 1) + "*")
                || (overriddenByManaged && SettingsSchema.REPLACED_BY_MANAGED.contains(mergedPointer));
    }

    private Setting withShadowed(Setting shadowed) {
        List<Setting> all = new ArrayList<>(shadows);
        all.add(new Setting(
                shadowed.scope,
                shadowed.document,
                shadowed.pointer,
                shadowed.rawValue,
                shadowed.members,
                shadowed.elements,
                List.of()));
        all.addAll(shadowed.shadows);
        return new Setting(scope, document, pointer, rawValue, members, elements, all);
    }

    @Override
    public String toString() {
        return masked() + " (" + scope.label() + ", " + origin() + ")";
    }
}
