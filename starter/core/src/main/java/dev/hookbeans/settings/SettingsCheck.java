package dev.hookbeans.settings;

import static dev.hookbeans.document.internal.FindingCollector.formatPointer;
import static dev.hookbeans.settings.SettingsScope.LOCAL;
import static dev.hookbeans.settings.SettingsScope.MANAGED;
import static dev.hookbeans.settings.SettingsScope.PLUGIN;
import static dev.hookbeans.settings.SettingsScope.PROJECT;
import static dev.hookbeans.settings.internal.SettingsFindingType.HOOK_GUARD_MALFORMED;
import static dev.hookbeans.settings.internal.SettingsFindingType.RULE_DROPPED;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_BAD_VALUE;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_DUPLICATE_KEY;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_ENV_NOT_TEXT;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_UNKNOWN_KEY;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_VALUE_DROPPED;
import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_WRONG_SCOPE;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode.Kind;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.internal.HookSettings;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.StringNode;

/** Validates one settings document as Claude Code does, and records each dropped or rewritten value with a finding. */
final class SettingsCheck {

    /** The objects with user-defined keys, which Claude Code does not search for misplaced guards. */
    private static final Set<String> FREE_FORM_KEYS = Set.of(
            "hooks",
            "env",
            "mcpServers",
            "managedMcpServers",
            "lspServers",
            "pluginConfigs",
            "enabledPlugins",
            "extraKnownMarketplaces",
            "additionalMarketplaces",
            "skillOverrides",
            "modelSettings");

    private final SettingsScope scope;
    private final JsonDocument document;
    private final JsonNode root;
    private final FindingCollector collector;
    private final SettingsOverrides overrides;
    private final ManagedSettingsFallbacks managedFallbacks;
    private final List<Violation> violations;
    private final RetainedRestrictions retained;
    private final String discardConsequence;
    private boolean discarded;

    SettingsCheck(SettingsScope scope, JsonDocument document) {
        this.scope = scope;
        this.document = document;
        this.root = document.root();
        this.collector = new FindingCollector(document);
        this.overrides = new SettingsOverrides(scope, document);
        this.managedFallbacks = new ManagedSettingsFallbacks(document, overrides, collector);
        this.violations = SettingsSchema.SETTINGS.check(root, "");
        this.retained = new RetainedRestrictions(scope == PLUGIN ? MissingNode.getInstance() : root, violations);
        this.discardConsequence = retained.describeLoss();
    }

    /** Checks a file that is valid only as lenient JSON. Claude Code rejects it, so {@code finding} is the only one. */
    SettingsFile checkRejected(TextFile file, Function<String, Finding> finding) {
        discarded = true;
        SettingsFile checked = check();
        return new SettingsFile(
                scope,
                file,
                checked.get("").orElseThrow(),
                true,
                checked.lostHooks(),
                List.of(finding.apply(discardConsequence)));
    }

    SettingsFile check() {
        collector.addDuplicates(SETTINGS_DUPLICATE_KEY, "");
        if (scope == PLUGIN) {
            dropNonPluginKeys();
        }
        dropAliases();
        List<HookEntry> hooks = scope == PLUGIN ? List.of() : checkHooks();
        checkSchema();
        checkRules();
        checkScope();
        rewriteValues();
        if (scope == MANAGED) {
            managedFallbacks.withholdGrants();
        }
        if (discarded) {
            retained.dropOtherValues(root, overrides);
        }
        if (scope != MANAGED) {
            dropEmptyObjects("/sandbox");
            dropEmptyObjects("/remoteTools");
        }
        return new SettingsFile(
                scope, document.file(), overrides.buildSettings(), discarded, hooks, collector.getFindings());
    }

    private void dropEmptyObjects(String pointer) {
        JsonNode value = document.at(pointer);
        List<String> members = value.propertyNames().stream()
                .map(key -> JsonDocument.pointer(pointer, key))
                .toList();
        members.forEach(this::dropEmptyObjects);
        if (value.isObject() && members.stream().allMatch(overrides::isDropped)) {
            overrides.drop(pointer);
        }
    }

    private void dropNonPluginKeys() {
        for (String key : root.propertyNames()) {
            String pointer = JsonDocument.pointer("", key);
            if (!SettingsSchema.PLUGIN_KEYS.contains(key)) {
                overrides.drop(pointer);
            }
            if (!SettingsSchema.PLUGIN_KEYS.contains(key) && !key.equals("$schema")) {
                String explanation = "A plugin may set only " + String.join(" and ", SettingsSchema.PLUGIN_KEYS) + ".";
                collector.add(
                        SETTINGS_WRONG_SCOPE,
                        pointer,
                        formatPointer(pointer) + " is ignored. " + explanation,
                        "Remove it.");
            }
        }
    }

    private void dropAliases() {
        SettingsSchema.ALIASES.forEachEntry((alias, key) -> {
            if (root.has(alias) && (root.get(alias).isNull() || root.hasNonNull(key.asString()))) {
                overrides.drop("/" + alias);
                String message = "`" + alias + "` is another name for `" + key.asString() + "`, and is ignored here.";
                collector.add(SETTINGS_DUPLICATE_KEY, "/" + alias, message, "Use `" + key.asString() + "` alone.");
            }
        });
    }

    private List<HookEntry> checkHooks() {
        String fatalConsequence =
                scope == MANAGED ? "Claude Code ignores every hook in this file." : discardConsequence;
        HookSettings hooks = new HookSettings(document, "/hooks", scope, fatalConsequence, collector);
        hooks.getDroppedPointers().forEach(overrides::drop);
        if (hooks.isFatal()) {
            overrides.drop("/hooks");
            discarded |= scope != MANAGED;
        }
        root.forEachEntry((key, value) -> {
            if (!FREE_FORM_KEYS.contains(key) && HookSettings.containsGuard(key, value)) {
                reportMisplacedGuard(key, value);
            }
        });
        return hooks.getEntries();
    }

    private void reportMisplacedGuard(String key, JsonNode groups) {
        String pointer = JsonDocument.pointer("", key);
        String expectedPointer = "/hooks" + pointer;
        boolean movable = HookSettings.getEventNames().contains(key)
                && document.at(expectedPointer).isMissingNode()
                && SettingsSchema.HOOK_GROUPS.check(groups, pointer).isEmpty();
        discarded |= scope != MANAGED;
        collector.add(
                HOOK_GUARD_MALFORMED,
                pointer,
                formatPointer(pointer) + " contains hooks, but is outside `hooks`. "
                        + (scope == MANAGED ? "They never run." : discardConsequence),
                "Move them into `hooks`, under their event.",
                edit -> movable ? edit.remove(pointer).set(expectedPointer, groups) : edit);
    }

    private void checkSchema() {
        for (Violation violation : violations) {
            if (violation.isInvalid()) {
                handleInvalidValue(violation);
            }
        }
        for (Violation violation : violations) {
            if (!violation.isInvalid() && !overrides.isDropped(violation.pointer())) {
                handleUnknownKey(violation);
            }
        }
    }

    private void handleInvalidValue(Violation violation) {
        String pointer = violation.pointer();
        JsonNode value = document.at(pointer);
        if (overrides.isDropped(pointer)) {
            return;
        }
        if (pointer.matches("/permissions/(allow|ask|deny)/\\d+")) {
            overrides.drop(pointer);
            collector.add(RULE_DROPPED, violation, "Claude Code drops it; the other rules apply.");
        } else if (scope == MANAGED) {
            managedFallbacks.applyFallback(violation);
        } else if (pointer.matches("/(en|dis)abledMcpjsonServers")
                && value.isString()
                && value.asString().matches("[\\w-]+")) {
            overrides.rewrite(pointer, JsonNodeFactory.instance.arrayNode().add(value));
        } else if (violation.discardedPointer().isEmpty()
                ? !isNullTreatedAsUnset(pointer, value)
                : isUnknownMarketplaceKind(pointer, value)) {
            discarded = true;
            collector.add(SETTINGS_BAD_VALUE, violation, discardConsequence);
        } else {
            String droppedPointer = violation.discardedPointer().isEmpty() ? pointer : violation.discardedPointer();
            overrides.drop(droppedPointer);
            collector.add(
                    SETTINGS_VALUE_DROPPED, violation, "Claude Code ignores " + formatPointer(droppedPointer) + ".");
        }
    }

    /**
     * Whether {@code value} is a null that Claude Code treats as unset, as it does for the top-level settings with a
     * managed fallback.
     */
    private static boolean isNullTreatedAsUnset(String pointer, JsonNode value) {
        JsonNode strictValue = SettingsSchema.MANAGED_FALLBACKS.get(pointer);
        boolean isTopLevelScalar = strictValue != null && strictValue.isValueNode() && pointer.lastIndexOf('/') == 0;
        return value.isNull() && (isTopLevelScalar || pointer.matches("/(strictKnown|blocked)Marketplaces"));
    }

    private static boolean isUnknownMarketplaceKind(String pointer, JsonNode value) {
        return value.isString() && pointer.matches("/\\w+Marketplaces/[^/]*/source/source");
    }

    private void handleUnknownKey(Violation violation) {
        String pointer = violation.pointer();
        String key = pointer.substring(1);
        if (violation.kind() == Kind.STRIPPED) {
            overrides.drop(pointer);
        }
        if (key.equals("mcpServers")) {
            String message = "`mcpServers` starts nothing in a settings file.";
            collector.add(SETTINGS_UNKNOWN_KEY, pointer, message, "Move it to .mcp.json, or use `claude mcp add`.");
        } else if (HookSettings.getEventNames().contains(key)
                && !HookSettings.containsGuard(key, document.at(pointer))) {
            String message = formatPointer(pointer) + " is outside `hooks`, so its hooks never run.";
            collector.add(SETTINGS_UNKNOWN_KEY, pointer, message, "Move it into `hooks`.");
        } else if (!HookSettings.getEventNames().contains(key)) {
            collector.add(
                    SETTINGS_UNKNOWN_KEY,
                    violation,
                    "It has no effect in Claude Code " + SettingsSchema.CLAUDE_CODE_VERSION + ".");
        }
    }

    private void checkRules() {
        for (Behavior behavior : Behavior.values()) {
            JsonNode rules = root.path("permissions").path(behavior.label());
            for (int i = 0; rules.isArray() && i < rules.size(); i++) {
                String pointer = "/permissions/" + behavior.label() + "/" + i;
                if (!overrides.isDropped(pointer)) {
                    checkRule(pointer, rules.get(i).asString(), behavior);
                }
            }
        }
    }

    private void checkRule(String pointer, String rule, Behavior behavior) {
        PermissionRule.findProblem(rule, behavior).ifPresent(problem -> {
            overrides.drop(pointer);
            Optional<String> correctedRule = correctRule(rule)
                    .filter(candidate ->
                            PermissionRule.findProblem(candidate, behavior).isEmpty());
            collector.add(
                    RULE_DROPPED,
                    pointer,
                    "The " + behavior.label() + " rule `" + Secrets.mask(rule) + "` " + problem
                            + ". Claude Code drops it; the other rules apply.",
                    correctedRule
                            .map(candidate -> "Write `" + Secrets.mask(candidate) + "`.")
                            .orElse("Write it as Tool or Tool(content)."),
                    edit -> correctedRule
                            .map(candidate -> edit.set(pointer, candidate))
                            .orElse(edit));
        });
    }

    /**
     * Corrects unambiguous typos: a missing closing parenthesis, surrounding whitespace, a lowercase tool name, or a
     * host without {@code domain:}.
     */
    private static Optional<String> correctRule(String rule) {
        String corrected = rule.strip()
                .replaceFirst("^(\\w+\\([^()]+)$", "$1)")
                .replaceFirst("^WebFetch\\(((?:[\\w-]+\\.)+\\w+)\\)$", "WebFetch(domain:$1)")
                // A URL with a path has no equivalent: the domain rule would cover more.
                .replaceFirst(
                        "^WebFetch\\((?:domain:)?https?://((?:[\\w-]+\\.)+\\w+)(?:/\\*{0,2})?\\)$",
                        "WebFetch(domain:$1)");
        if (corrected.matches("(?s)(bash|read|edit|write|glob|grep|agent|skill)(\\(.*)?")) {
            corrected = corrected.substring(0, 1).toUpperCase(Locale.ROOT) + corrected.substring(1);
        }
        return Optional.of(corrected).filter(text -> !text.equals(rule));
    }

    private void checkScope() {
        SettingsSchema.ALLOWED_SCOPES.forEach((pointer, scopes) -> {
            JsonNode value = document.at(pointer);
            if (!value.isMissingNode() && !scopes.contains(scope.label()) && !overrides.isDropped(pointer)) {
                overrides.drop(pointer);
                String allowedScopes = String.join(" or ", scopes).replace(" or overlay", "") + " settings";
                String message = formatPointer(pointer) + " has no effect in " + scope.label() + " settings.";
                collector.add(
                        SETTINGS_WRONG_SCOPE, pointer, message, "Move it to " + allowedScopes + ", or remove it.");
            }
        });
        String pointer = "/permissions/defaultMode";
        String mode = document.at(pointer).asString("");
        if (mode.equals("manual")) {
            overrides.rewrite(pointer, StringNode.valueOf("default"));
        } else if ((scope == PROJECT || scope == LOCAL) && mode.matches("auto|bypassPermissions")) {
            overrides.drop(pointer);
            collector.add(
                    SETTINGS_WRONG_SCOPE,
                    pointer,
                    "A project's files cannot choose the mode `" + mode + "`, so Claude Code ignores it.",
                    "Set it in user settings, or pass --permission-mode.");
        }
    }

    private void rewriteValues() {
        if (root.path("attribution").isBoolean()) {
            var none = JsonNodeFactory.instance.objectNode();
            boolean enabled = root.path("attribution").asBoolean();
            overrides.rewrite(
                    "/attribution",
                    enabled ? none : none.put("commit", "").put("pr", "").put("sessionUrl", false));
        }
        root.path("env").forEachEntry((variable, value) -> {
            String pointer = JsonDocument.pointer("/env", variable);
            overrides.rewrite(pointer, StringNode.valueOf(toJavaScriptString(value)));
            if ((value.isContainer() || value.isNull()) && !overrides.isDropped(pointer)) {
                String resultDescription =
                        value.isArray() ? "its elements joined by commas" : toJavaScriptString(value);
                String message =
                        formatPointer(pointer) + " is not text, so the variable is set to " + resultDescription + ".";
                collector.add(SETTINGS_ENV_NOT_TEXT, pointer, message, "Write the value in quotes, or remove it.");
            }
        });
    }

    private static String toJavaScriptString(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream()
                    .map(element -> element.isNull() ? "" : toJavaScriptString(element))
                    .collect(Collectors.joining(","));
        }
        if (value.isNumber() && Double.isFinite(Double.parseDouble(value.asString()))) {
            return new BigDecimal(value.asString()).stripTrailingZeros().toPlainString();
        }
        return value.isObject() ? "[object Object]" : value.isString() ? value.asString() : value.toString();
    }
}
