package dev.hookbeans.settings;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The values that Claude Code drops or rewrites when it reads one settings file, by JSON Pointer. */
final class SettingsOverrides {

    private final SettingsScope scope;
    private final JsonDocument document;
    private final Set<String> dropped = new HashSet<>();
    private final Map<String, JsonNode> rewritten = new HashMap<>();

    SettingsOverrides(SettingsScope scope, JsonDocument document) {
        this.scope = scope;
        this.document = document;
    }

    void drop(String pointer) {
        dropped.add(pointer);
    }

    void rewrite(String pointer, JsonNode value) {
        rewritten.put(pointer, value);
    }

    /** Whether {@code pointer} or one of its ancestors is dropped. */
    boolean isDropped(String pointer) {
        return dropped.contains(pointer)
                || (!pointer.isEmpty() && isDropped(pointer.substring(0, pointer.lastIndexOf('/'))));
    }

    /** Builds the file's settings tree with the drops and rewrites applied. */
    Setting buildSettings() {
        return buildSetting("", document.root());
    }

    private Setting buildSetting(String pointer, JsonNode rawValue) {
        JsonNode value = rewritten.getOrDefault(pointer, rawValue);
        Map<String, Setting> members = new LinkedHashMap<>();
        value.forEachEntry((key, member) -> {
            String memberPointer = JsonDocument.pointer(pointer, key);
            if (!dropped.contains(memberPointer)) {
                members.put(
                        pointer.isEmpty() ? SettingsSchema.ALIASES.path(key).asString(key) : key,
                        buildSetting(memberPointer, member));
            }
        });
        List<Setting> elements = new ArrayList<>();
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            if (!dropped.contains(pointer + "/" + i)) {
                elements.add(buildSetting(pointer + "/" + i, value.get(i)));
            }
        }
        return new Setting(scope, document, pointer, value, members, elements, List.of());
    }
}
