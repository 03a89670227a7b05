package dev.hookbeans.settings;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The restrictions that Claude Code still applies from a settings file that it rejects. */
final class RetainedRestrictions {

    private final JsonNode root;
    private final Set<String> invalidPointers;
    private final boolean retainsAnything;

    RetainedRestrictions(JsonNode root, List<Violation> violations) {
        this.root = root;
        this.invalidPointers = violations.stream()
                .filter(violation ->
                        violation.isInvalid() && violation.discardedPointer().isEmpty())
                .map(violation -> violation.pointer().replaceFirst("/\\d+(/.*)?$", ""))
                .collect(Collectors.toSet());
        this.retainsAnything = invalidPointers.stream().noneMatch(RetainedRestrictions::preventsRetention)
                && containsRetainedValue("", root);
    }

    /** Drops every value of the file that is not retained. */
    void dropOtherValues(JsonNode file, SettingsOverrides overrides) {
        dropOtherValues("", file, overrides);
    }

    /** Returns the sentence that describes which settings the rejection of this file disables. */
    String describeLoss() {
        List<String> losses = new ArrayList<>();
        for (Behavior list : retainsAnything ? List.of(Behavior.ALLOW) : List.of(Behavior.values())) {
            addCount(losses, root.path("permissions").path(list.label()).size(), list.label() + " rule");
        }
        addCount(losses, root.path("hooks").findValues("type").size(), "hook");
        String listed = losses.isEmpty()
                ? ""
                : ", including " + String.join(", ", losses).replaceFirst(", ([^,]*)$", " and $1");
        return retainsAnything
                ? "Claude Code ignores this file" + listed + ". Only its deny rules, ask rules and sandbox settings"
                        + " still apply; version 2.1.328 ignores those too."
                : "Claude Code ignores this whole file" + listed + ".";
    }

    private void dropOtherValues(String pointer, JsonNode object, SettingsOverrides overrides) {
        object.forEachEntry((key, value) -> {
            String member = JsonDocument.pointer(pointer, key);
            if (retainsAnything && containsRetainedValue(member, value)) {
                dropOtherValues(member, value, overrides);
            } else {
                overrides.drop(member);
            }
        });
    }

    private boolean containsRetainedValue(String pointer, JsonNode value) {
        if (invalidPointers.contains(pointer)) {
            return false;
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .anyMatch(member ->
                            containsRetainedValue(JsonDocument.pointer(pointer, member.getKey()), member.getValue()));
        }
        // The most specific entry of the table decides.
        for (String parent = pointer; !parent.isEmpty(); parent = parent.substring(0, parent.lastIndexOf('/'))) {
            JsonNode retained = SettingsSchema.RETAINED_FROM_INVALID_FILE.get(parent);
            if (retained != null) {
                return retained.isString() || retained.equals(value);
            }
        }
        return false;
    }

    private static boolean preventsRetention(String pointer) {
        return SettingsSchema.RETAINS_NOTHING_IF_INVALID.stream()
                .anyMatch(entry -> entry.endsWith("/**")
                        ? (pointer + "/").startsWith(entry.replace("**", ""))
                        : pointer.equals(entry));
    }

    private static void addCount(List<String> losses, int count, String noun) {
        if (count > 0) {
            losses.add(count + " " + noun + (count == 1 ? "" : "s"));
        }
    }
}
