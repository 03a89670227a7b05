package dev.hookbeans.settings;

import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_BAD_POLICY;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode.Kind;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Handles invalid values in managed settings. Claude Code does not discard such a file: it drops the value or
 * substitutes the most restrictive one.
 */
record ManagedSettingsFallbacks(JsonDocument document, SettingsOverrides overrides, FindingCollector collector) {

    /** The settings that get their fallback only if they are invalid themselves, not if their parent object is. */
    private static final Set<String> EXCLUDED_FROM_OBJECT_FALLBACK =
            Set.of("/sandbox/enabled", "/permissions/defaultMode");

    static final Set<String> RESTRICTIVE_MODES = Set.of("default", "manual", "dontAsk", "plan");

    void applyFallback(Violation violation) {
        String dropped = violation.discardedPointer().isEmpty()
                ? findSmallestDroppedPointer(violation)
                : violation.discardedPointer();
        Optional<JsonNode> fallback = findFallback(dropped);
        fallback.ifPresentOrElse(value -> overrides.rewrite(dropped, value), () -> overrides.drop(dropped));
        String consequence = fallback.map(value -> "Claude Code reads it as " + value + ".")
                .orElse("Claude Code ignores " + FindingCollector.formatPointer(dropped)
                        + "; the rest of the policy applies.");
        collector.add(SETTINGS_BAD_POLICY, violation, consequence);
    }

    /** Removes the grants whose corresponding restrictions were dropped. Call this after all other checks. */
    void withholdGrants() {
        SettingsSchema.MANAGED_WITHHELD_GRANTS.forEachEntry((block, rule) -> {
            boolean onlyIfAllDropped = rule.path("onlyIfAllLost").asBoolean(false);
            for (String restriction : SettingsSchema.toStrings(rule.path("restrictions"))) {
                String memberPointer = block + "/" + restriction;
                JsonNode list = document.at(memberPointer);
                long dropped = IntStream.range(0, list.size())
                        .filter(i -> overrides.isDropped(memberPointer + "/" + i))
                        .count();
                boolean allDropped = list.isArray() ? dropped > 0 && dropped == list.size() : !list.isMissingNode();
                if (allDropped) {
                    overrides.drop(memberPointer);
                }
                if (!list.isNull() && (allDropped || (dropped > 0 && !onlyIfAllDropped))) {
                    SettingsSchema.toStrings(rule.path("grants"))
                            .forEach(grant -> withholdGrant(block + "/" + grant, memberPointer));
                }
            }
        });
        SettingsSchema.MANAGED_DROPPED_PER_VALUE.forEach(this::dropIfEmptied);
        if (document.at("/env").isEmpty()) {
            overrides.drop("/env");
        }
    }

    private void withholdGrant(String grant, String restriction) {
        JsonNode value = document.at(grant);
        if (value.isMissingNode() || overrides.isDropped(grant) || RESTRICTIVE_MODES.contains(value.asString(""))) {
            return;
        }
        Optional.ofNullable(SettingsSchema.MANAGED_FALLBACKS.get(grant))
                .ifPresentOrElse(strictValue -> overrides.rewrite(grant, strictValue), () -> overrides.drop(grant));
        collector.add(
                SETTINGS_BAD_POLICY,
                grant,
                FindingCollector.formatPointer(grant) + " is withheld while "
                        + FindingCollector.formatPointer(restriction) + " cannot be read.",
                "Correct " + FindingCollector.formatPointer(restriction) + ".");
    }

    /** Drops a container whose children were all dropped. An allowlist is retained empty, and allows nothing. */
    private void dropIfEmptied(String pointer) {
        JsonNode value = document.at(pointer);
        List<String> children = (value.isArray()
                        ? IntStream.range(0, value.size()).boxed()
                        : value.propertyNames().stream())
                .map(key -> JsonDocument.pointer(pointer, key))
                .toList();
        children.forEach(this::dropIfEmptied);
        boolean retainedWhenEmpty = SettingsSchema.MANAGED_FALLBACKS.containsKey(pointer)
                || pointer.matches("/permissions/allow|/blockedMarketplaces");
        if (!children.isEmpty() && !retainedWhenEmpty && children.stream().allMatch(overrides::isDropped)) {
            overrides.drop(pointer);
        }
    }

    private static String findSmallestDroppedPointer(Violation violation) {
        JsonPointer memberPointer = JsonPointer.compile(violation.pointer());
        String topLevelPointer = JsonDocument.pointer("", memberPointer.getMatchingProperty());
        if (!SettingsSchema.MANAGED_DROPPED_PER_VALUE.contains(topLevelPointer)) {
            return topLevelPointer;
        }
        String invalidPointer = (violation.kind() == Kind.MISSING ? memberPointer.head() : memberPointer).toString();
        return invalidPointer.replaceFirst("(^/enabledPlugins/[^/]*|/\\d+)/.*", "$1");
    }

    private static boolean nullMeansUnset(String pointer, JsonNode strictValue) {
        return strictValue.isArray()
                ? pointer.equals("/strictKnownMarketplaces")
                : !pointer.matches(
                        "/crossSessionInbound|/desktopMcpServersListScope|/remoteControl/.*|/sandbox/credentials/.*");
    }

    private Optional<JsonNode> findFallback(String pointer) {
        JsonNode original = document.at(pointer);
        JsonNode strictValue = SettingsSchema.MANAGED_FALLBACKS.get(pointer);
        if (original.isNull() && (strictValue == null || nullMeansUnset(pointer, strictValue))) {
            return Optional.empty();
        }
        boolean isBoolean =
                strictValue == null ? pointer.equals("/wslInheritsWindowsSettings") : strictValue.isBoolean();
        if (isBoolean && original.asString("").matches("true|false")) {
            return Optional.of(BooleanNode.valueOf(original.asBoolean()));
        }
        if (strictValue != null) {
            return Optional.of(strictValue);
        }
        ObjectNode block = JsonNodeFactory.instance.objectNode();
        SettingsSchema.MANAGED_FALLBACKS.forEach((memberPointer, value) -> {
            if (memberPointer.startsWith(pointer + "/") && !EXCLUDED_FROM_OBJECT_FALLBACK.contains(memberPointer)) {
                JsonPointer relativePointer = JsonPointer.compile(memberPointer.substring(pointer.length()));
                block.withObject(relativePointer.head())
                        .set(relativePointer.last().getMatchingProperty(), value);
            }
        });
        return block.isEmpty() ? Optional.empty() : Optional.of(block);
    }
}
