package dev.hookbeans.wiring.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.agent.internal.HookConfigFormat;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Edits the entries with one marker in one configuration file, and preserves all other bytes. */
public final class HookEntryEditor {

    private final HookConfigFormat format;
    private final OwnerMarker marker;
    private final HookConfigEditor editor;

    public HookEntryEditor(HookConfigFile file, OwnerMarker marker) {
        this.format = file.format();
        this.marker = marker;
        this.editor = HookConfigEditor.read(file);
    }

    /** Returns the hooks in {@code item}, an element of an event's list that is either a group or a single hook. */
    public static Stream<InstalledHookEntries.Entry> listHooksInItem(String event, int index, JsonNode item) {
        JsonNode group = item.path("hooks");
        return group.isArray()
                ? IntStream.range(0, group.size())
                        .mapToObj(position ->
                                new InstalledHookEntries.Entry(event, index, item, position, group.get(position)))
                : Stream.of(new InstalledHookEntries.Entry(event, index, item, -1, item));
    }

    public Path getPath() {
        return editor.getFile().path();
    }

    HookConfigEditor getEditor() {
        return editor;
    }

    HookConfigFormat getFormat() {
        return format;
    }

    /** The entries with the marker. */
    public List<InstalledHookEntries.Entry> findMarkedEntries() {
        return editor.at(format.eventsPointer()).propertyNames().stream()
                .flatMap(this::listHooks)
                .filter(entry -> marker.matchesHook(entry.hook()))
                .toList();
    }

    /** Whether the file would still name the event without the entries that have the marker. */
    public boolean hasEventWithoutMarker(String event) {
        JsonNode list = editor.at(getEventPointer(event));
        return list.isArray()
                && (list.isEmpty() || listHooks(event).anyMatch(entry -> !marker.matchesHook(entry.hook())));
    }

    /** Plans to replace the marked entries with the given items, keyed by native event name. Call it only once. */
    public EditPlan plan(Map<String, List<JsonNode>> desiredEntries, UserEnvironment environment) {
        Set<String> events = listAffectedEvents(desiredEntries);
        if (events.isEmpty()) {
            return EditPlan.none();
        }
        PreInstallSnapshot snapshot = PreInstallSnapshot.read(getPath(), environment);
        if (!desiredEntries.isEmpty()) {
            format.header().forEach((name, value) -> {
                if (!editor.at("").has(name)) {
                    editor.set("/" + name, value);
                }
            });
        }
        for (String event : events) {
            replaceEntries(event, desiredEntries.getOrDefault(event, List.of()));
            snapshot.restoreIfEmptied(editor, getEventPointer(event));
        }
        EditPlan plan = snapshot.restore(editor, format);
        return desiredEntries.isEmpty()
                ? snapshot.restoreExclusion(getPath(), plan)
                : plan.withGitExclusion(getPath(), true);
    }

    /** Like {@link #plan}, but without a {@link PreInstallSnapshot}, for a file from which nothing is uninstalled. */
    public EditPlan planWithoutSnapshot(Map<String, List<JsonNode>> desiredEntries) {
        listAffectedEvents(desiredEntries)
                .forEach(event -> replaceEntries(event, desiredEntries.getOrDefault(event, List.of())));
        return editor.plan();
    }

    private Set<String> listAffectedEvents(Map<String, List<JsonNode>> desiredEntries) {
        Set<String> events = new LinkedHashSet<>(desiredEntries.keySet());
        findMarkedEntries().forEach(entry -> events.add(entry.nativeEvent()));
        return events;
    }

    /** Replaces entries in place, because hook order can matter and an agent may store trust by index. */
    private void replaceEntries(String event, List<JsonNode> desiredEntries) {
        String list = getEventPointer(event);
        List<InstalledHookEntries.Entry> markedEntries = listHooks(event)
                .filter(entry -> marker.matchesHook(entry.hook()))
                .toList();
        List<Integer> indexes = markedEntries.stream()
                .filter(this::isInFullyMarkedItem)
                .map(InstalledHookEntries.Entry::index)
                .distinct()
                .toList();
        for (int i = markedEntries.size() - 1; i >= 0; i--) { // In reverse, so that the indexes stay valid.
            InstalledHookEntries.Entry entry = markedEntries.get(i);
            if (!isInFullyMarkedItem(entry)) { // Someone has added their own hook to the group.
                editor.remove(JsonDocument.pointer(list, entry.index(), "hooks", entry.position()));
            }
        }
        for (int i = indexes.size() - 1; i >= 0; i--) {
            if (i < desiredEntries.size()) {
                editor.set(JsonDocument.pointer(list, indexes.get(i)), desiredEntries.get(i));
            } else {
                editor.remove(JsonDocument.pointer(list, indexes.get(i)));
            }
        }
        desiredEntries.stream().skip(indexes.size()).forEach(item -> editor.append(list, item));
    }

    private boolean isInFullyMarkedItem(InstalledHookEntries.Entry entry) {
        return listHooksInItem(entry.nativeEvent(), entry.index(), entry.item())
                .allMatch(each -> marker.matchesHook(each.hook()));
    }

    private Stream<InstalledHookEntries.Entry> listHooks(String event) {
        JsonNode list = editor.at(getEventPointer(event));
        return IntStream.range(0, list.isArray() ? list.size() : 0)
                .boxed()
                .flatMap(index -> listHooksInItem(event, index, list.get(index)));
    }

    private String getEventPointer(String event) {
        return JsonDocument.pointer(format.eventsPointer(), event);
    }
}
