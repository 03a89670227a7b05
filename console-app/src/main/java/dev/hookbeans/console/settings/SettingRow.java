package dev.hookbeans.console.settings;

import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A row of the settings table: one value or one list element. {@code key} is its dotted name, and {@code pointer} its
 * JSON pointer in the effective settings.
 */
record SettingRow(String key, String pointer, Setting setting, boolean element) {

    static List<SettingRow> flattenSettings(Setting root) {
        List<SettingRow> rows = new ArrayList<>();
        root.members().forEach((name, member) -> collectRows(name, JsonDocument.pointer("", name), member, rows));
        return rows;
    }

    private static void collectRows(String key, String pointer, Setting setting, List<SettingRow> rows) {
        List<Setting> elements = setting.elements();
        if (!elements.isEmpty()) {
            for (int i = 0; i < elements.size(); i++) {
                rows.add(new SettingRow(key, pointer + "/" + i, elements.get(i), true));
            }
        } else if (setting.members().isEmpty()) {
            rows.add(new SettingRow(key, pointer, setting, false));
        } else {
            setting.members()
                    .forEach((name, member) ->
                            collectRows(key + "." + name, JsonDocument.pointer(pointer, name), member, rows));
        }
    }

    /** Splits the key into names, and each name into words, at which a long key may wrap. */
    public List<List<String>> splitKey() {
        return Stream.of(key.split("(?<=\\.)"))
                .map(name -> List.of(name.split("(?<=[_@])|(?<=[a-z])(?=[A-Z])")))
                .toList();
    }

    public String formatValue(Setting occurrence, boolean reveal) {
        JsonNode value = reveal ? occurrence.value() : occurrence.masked();
        if (pointer.startsWith("/hooks/") && value.path("hooks").isArray()) {
            String handlers = value.path("hooks")
                    .valueStream()
                    .map(hook -> hook.optional("command")
                            .or(() -> hook.optional("url"))
                            .or(() -> hook.optional("prompt"))
                            .orElse(hook))
                    .map(SettingRow::toDisplayText)
                    .collect(Collectors.joining("; "));
            String matcher = value.path("matcher").stringValue("");
            return matcher.isEmpty() ? handlers : matcher + " → " + handlers;
        }
        return toDisplayText(value);
    }

    /** Returns the URL of the row's detail page. It identifies a list element by value, since its index can change. */
    public String getUrl(OpenProject project) {
        return project.getUrl("/settings/key", "at", pointer) + (element ? "&element=" + getValueHash() : "");
    }

    boolean isElementOf(String elementPointer, int valueHash) {
        String list = elementPointer.substring(0, elementPointer.lastIndexOf('/') + 1);
        return element && pointer.startsWith(list) && getValueHash() == valueHash;
    }

    private int getValueHash() {
        return setting.masked().hashCode();
    }

    /** Whether it is a rule in one of the permission lists. */
    public boolean isPermissionRule() {
        return element && pointer.matches("/permissions/(allow|ask|deny)/\\d+");
    }

    static String toDisplayText(JsonNode value) {
        return value.isString() && !value.stringValue().isEmpty() ? value.stringValue() : value.toString();
    }
}
