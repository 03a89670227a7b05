package dev.hookbeans.settings.internal;

import static dev.hookbeans.settings.internal.SettingsFindingType.HOOK_GUARD_MALFORMED;
import static dev.hookbeans.settings.internal.SettingsFindingType.HOOK_MALFORMED;
import static dev.hookbeans.settings.internal.SettingsFindingType.HOOK_UNKNOWN_EVENT;
import static dev.hookbeans.settings.internal.SettingsFindingType.HOOK_UNKNOWN_KEY;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.HookHandler;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parses a {@code hooks} object, which maps event names to matcher groups, as Claude Code does in settings and plugins.
 */
public final class HookSettings {

    /**
     * The events at which an invalid entry may disable a guard, so that Claude Code rejects the enclosing file or
     * plugin.
     */
    private static final List<String> GUARD_EVENTS = List.of("PreToolUse", "PermissionRequest", "PreSkillShellCommand");

    private static final int GUARD_SEARCH_DEPTH = 3;

    private final JsonDocument document;
    private final SettingsScope scope;
    private final String fatalConsequence;
    private final FindingCollector collector;
    private final List<HookEntry> entries = new ArrayList<>();
    private final Set<String> droppedPointers = new HashSet<>();
    private boolean fatal;

    public HookSettings(
            JsonDocument document,
            String pointer,
            SettingsScope scope,
            String fatalConsequence,
            FindingCollector collector) {
        this.document = document;
        this.scope = scope;
        this.fatalConsequence = fatalConsequence;
        this.collector = collector;
        readBlock(pointer);
    }

    /**
     * Parses a plugin's hooks.
     *
     * @param pointer the JSON Pointer of the hooks object, which may be absent
     * @param fatalConsequence the sentence that describes the consequence of a {@linkplain #isFatal() fatal} error
     */
    public static HookSettings read(JsonDocument document, String pointer, String fatalConsequence) {
        return new HookSettings(
                document, pointer, SettingsScope.PLUGIN, fatalConsequence, new FindingCollector(document));
    }

    /** The event names that Claude Code supports. */
    public static List<String> getEventNames() {
        return SettingsSchema.EVENTS;
    }

    /** The valid handlers in document order, even after a fatal error. */
    public List<HookEntry> getEntries() {
        return List.copyOf(entries);
    }

    public List<Finding> getFindings() {
        return collector.getFindings();
    }

    /** Whether Claude Code rejects the file or plugin that contains these hooks. */
    public boolean isFatal() {
        return fatal;
    }

    /** Reads the {@code hooks} field of the component {@code file}. Origins are not positions in that file. */
    public static HookSettings readFrontmatter(Path file, JsonNode hooks, String fatalConsequence) {
        return read(JsonDocument.parse(TextFile.of(file, "{\"hooks\":" + hooks + "}")), "/hooks", fatalConsequence);
    }

    /** The JSON Pointers of the values that Claude Code drops. */
    public Set<String> getDroppedPointers() {
        return droppedPointers;
    }

    /** Whether Claude Code treats the member {@code key}, which is outside {@code hooks}, as a misplaced guard. */
    public static boolean containsGuard(String key, JsonNode value) {
        return isGuard(key, value)
                || containsGuard(value, GUARD_SEARCH_DEPTH, !getEventNames().contains(key));
    }

    private static boolean containsGuard(JsonNode node, int depth, boolean anyGroup) {
        if (node.propertyStream().anyMatch(member -> isGuard(member.getKey(), member.getValue()))
                || (anyGroup && isGroup(node))) {
            return true;
        }
        if (depth == 0) {
            return false;
        }
        return node.isArray()
                ? node.valueStream().anyMatch(element -> containsGuard(element, depth - 1, anyGroup))
                : node.propertyStream()
                        .anyMatch(member -> containsGuard(
                                member.getValue(),
                                depth - 1,
                                anyGroup && !getEventNames().contains(member.getKey())));
    }

    private static boolean isGuard(String key, JsonNode value) {
        return GUARD_EVENTS.contains(key) && !value.isNull() && !(value.isArray() && value.isEmpty());
    }

    private static boolean isGroup(JsonNode node) {
        JsonNode hooks = node.path("hooks");
        if (!node.has("matcher") && node.propertyNames().stream().anyMatch(getEventNames()::contains)) {
            return false;
        }
        return hooks.isArray()
                ? !hooks.isEmpty()
                : hooks.isObject() && (node.has("matcher") || hooks.path("type").isString());
    }

    private void readBlock(String pointer) {
        JsonNode block = document.at(pointer);
        if (block.isMissingNode()) {
            return;
        }
        if (!block.isObject() || isGroup(block)) {
            boolean guard = block.isObject() || block.valueStream().anyMatch(JsonNode::isObject);
            collector.add(
                    selectFindingType(guard),
                    pointer,
                    FindingCollector.formatPointer(pointer) + " must be an object of event names. "
                            + dropAndDescribe(pointer, guard),
                    "Write {\"PreToolUse\": [{\"matcher\": …, \"hooks\": […]}]}.");
            return;
        }
        block.forEachEntry((event, groups) -> {
            String memberPointer = JsonDocument.pointer(pointer, event);
            if (getEventNames().contains(event)) {
                readEvent(event, groups, memberPointer);
            } else {
                reportUnknownEvent(event, block, memberPointer);
            }
        });
        if (!block.isEmpty()
                && block.propertyNames().stream()
                        .allMatch(e -> droppedPointers.contains(JsonDocument.pointer(pointer, e)))) {
            droppedPointers.add(pointer);
        }
    }

    private void reportUnknownEvent(String event, JsonNode block, String memberPointer) {
        JsonNode groups = block.path(event);
        boolean guard = containsGuard(groups, GUARD_SEARCH_DEPTH, !groups.isArray());
        Optional<String> closestName = NameSuggester.findClosestName(event, getEventNames());
        Optional<String> correctedName = closestName
                .filter(name -> NameSuggester.isSameNormalizedName(name, event))
                .filter(name -> SettingsSchema.HOOK_GROUPS.check(groups, memberPointer).stream()
                        .noneMatch(Violation::isInvalid));
        collector.add(
                guard ? HOOK_GUARD_MALFORMED : HOOK_UNKNOWN_EVENT,
                memberPointer,
                "`" + event + "` is not an event of Claude Code " + SettingsSchema.CLAUDE_CODE_VERSION + ". "
                        + dropAndDescribe(memberPointer, guard),
                closestName
                        .map(name -> "Rename it to `" + name + "`.")
                        .orElse("Correct the name, unless it is meant for a newer Claude Code version."),
                edit -> correctedName
                        .map(name -> edit.rename(memberPointer, name))
                        .orElse(edit));
    }

    private void readEvent(String event, JsonNode groups, String memberPointer) {
        boolean guard = GUARD_EVENTS.contains(event) && !groups.isNull();
        List<Violation> violations = SettingsSchema.HOOK_GROUPS.check(groups, memberPointer);
        for (Violation violation : violations) {
            JsonNode container = document.at(violation.discardedPointer());
            if (!violation.isInvalid()) {
                droppedPointers.add(violation.discardedPointer());
            } else if (violation.pointer().equals(violation.discardedPointer() + "/hooks")
                    && isUngroupedHandler(container)) {
                reportUngroupedHandler(violation.discardedPointer(), container, guard);
            } else {
                collector.add(
                        selectFindingType(guard), violation, dropAndDescribe(violation.discardedPointer(), guard));
            }
        }
        for (Violation violation : violations) {
            String parent = violation.pointer().substring(0, violation.pointer().lastIndexOf('/'));
            if (!violation.isInvalid() && !droppedPointers.contains(parent)) {
                collector.add(HOOK_UNKNOWN_KEY, violation, "Claude Code ignores it.");
            }
        }
        for (int groupIndex = 0; !droppedPointers.contains(memberPointer) && groupIndex < groups.size(); groupIndex++) {
            JsonNode group = groups.get(groupIndex);
            for (int handlerIndex = 0;
                    !droppedPointers.contains(memberPointer + "/" + groupIndex)
                            && handlerIndex < group.path("hooks").size();
                    handlerIndex++) {
                String pointer = memberPointer + "/" + groupIndex + "/hooks/" + handlerIndex;
                if (!droppedPointers.contains(pointer)) {
                    HookHandler handler = HookHandler.of((ObjectNode) document.at(pointer));
                    String matcher = group.path("matcher").asString("");
                    entries.add(new HookEntry(event, matcher, handler, scope, document, pointer));
                }
            }
        }
    }

    private static boolean isUngroupedHandler(JsonNode group) {
        return !group.has("hooks") && group.has("type");
    }

    private void reportUngroupedHandler(String memberPointer, JsonNode original, boolean guard) {
        ObjectNode handler = ((ObjectNode) original).deepCopy();
        ObjectNode group = handler.objectNode();
        if (handler.has("matcher")) {
            group.set("matcher", handler.remove("matcher"));
        }
        group.putArray("hooks").add(handler);
        boolean fixable = SettingsSchema.HOOK_GROUPS
                .check(group.arrayNode().add(group), memberPointer)
                .isEmpty();
        collector.add(
                selectFindingType(guard),
                memberPointer,
                FindingCollector.formatPointer(memberPointer) + " is a handler, but a matcher group is expected. "
                        + dropAndDescribe(memberPointer, guard),
                "Wrap it in {\"hooks\": […]}.",
                edit -> fixable ? edit.set(memberPointer, group) : edit);
    }

    private static SettingsFindingType selectFindingType(boolean guard) {
        return guard ? HOOK_GUARD_MALFORMED : HOOK_MALFORMED;
    }

    /** Marks {@code pointer} as dropped, and returns the sentence that describes the consequence. */
    private String dropAndDescribe(String pointer, boolean guard) {
        droppedPointers.add(pointer);
        fatal |= guard;
        return guard
                ? fatalConsequence
                : "Claude Code drops " + FindingCollector.formatPointer(pointer) + ", so it never runs.";
    }
}
