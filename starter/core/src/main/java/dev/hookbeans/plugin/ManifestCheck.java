package dev.hookbeans.plugin;

import static dev.hookbeans.plugin.internal.PluginFindingType.*;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Validates the fields of a plugin manifest, or of a marketplace entry, which accepts the same fields. */
final class ManifestCheck {

    static final Pattern INSTALLABLE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    private static final Pattern KEBAB_CASE = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*+");
    private static final Pattern RESERVED_NAME = Pattern.compile(
            "(?i)(claude|anthropics?)(-.*)?|cc-plugin-.*|(.*-)?(official-(claude|anthropic)|(claude|anthropic)-official)(-.*)?");
    private static final Pattern BRANDED_NAME = Pattern.compile("(?i).*-(claude|anthropic)(-.*)?");

    /** Matches pointers into the objects in which Claude Code rejects unknown members. */
    private static final Pattern CLOSED_OBJECT_MEMBER =
            Pattern.compile("/(userConfig|channels|(experimental/)?monitors)/.*");

    private static final Set<String> ENTRY_FIELDS = Set.of("/category", "/tags", "/strict", "/source");

    private final JsonSection section;
    private final PluginFindingCollector pluginFindings;
    private final FindingCollector collector;

    private ManifestCheck(JsonSection section, PluginFindingCollector pluginFindings) {
        this.section = section;
        this.pluginFindings = pluginFindings;
        this.collector = new FindingCollector(section.document());
    }

    /**
     * Validates {@code manifest}. {@code official} is true in Anthropic's marketplaces, which may use reserved names.
     */
    static void checkManifest(JsonSection manifest, boolean official, PluginFindingCollector pluginFindings) {
        ManifestCheck check = new ManifestCheck(manifest, pluginFindings);
        check.checkFields(PluginSchemas.MANIFEST);
        check.checkName(official);
        check.checkCompleteness();
        check.collector.addDuplicates(PLUGIN_DUPLICATE_KEY, "");
        pluginFindings.addAll(check.collector.getFindings());
    }

    static void checkMarketplaceEntry(JsonSection entry, PluginFindingCollector pluginFindings) {
        ManifestCheck check = new ManifestCheck(entry, pluginFindings);
        check.checkFields(PluginSchemas.ENTRY);
        pluginFindings.addAll(check.collector.getFindings());
    }

    private void checkFields(JsonSchemaNode schema) {
        for (JsonSchemaNode.Violation violation : schema.check(section.getJson(), section.pointer())) {
            String field = violation.pointer().substring(section.pointer().length());
            if (field.equals("/author") && section.getChild("author").getJson().isString()) {
                String name = section.getChild("author").getJson().asString();
                collector.add(
                        PLUGIN_MANIFEST_INVALID,
                        violation.pointer(),
                        "`author` must be an object. The plugin loads, but Claude Code's validator rejects it.",
                        "Write {\"name\": …}.",
                        edit -> edit.set(violation.pointer(), Map.of("name", name)));
            } else if (violation.isInvalid() && !violation.discardedPointer().equals(section.pointer())) {
                collector.add(
                        PLUGIN_MANIFEST_INVALID,
                        violation,
                        "The plugin loads, but Claude Code's validator rejects it.");
            } else if (violation.isInvalid()
                    || CLOSED_OBJECT_MEMBER.matcher(field).matches()) {
                collector.add(PLUGIN_MANIFEST_INVALID, violation, PluginFindingCollector.NOT_LOADED_MESSAGE);
                pluginFindings.markFatal();
            } else if (ENTRY_FIELDS.contains(field)) {
                collector.add(
                        PLUGIN_UNKNOWN_FIELD,
                        violation.pointer(),
                        FindingCollector.formatPointer(field) + " has no effect in a manifest.",
                        "Move it to the plugin's entry in marketplace.json.");
            } else {
                collector.add(PLUGIN_UNKNOWN_FIELD, violation, "It has no effect.");
            }
        }
        for (String key : List.of("themes", "monitors")) {
            if (section.getJson().has(key)) {
                collector.add(
                        PLUGIN_UNKNOWN_FIELD,
                        section.getChild(key).pointer(),
                        "`" + key + "` still loads here, but a later version of Claude Code will not read it.",
                        "Move it into `experimental`.");
            }
        }
        section.getChild("userConfig").getJson().forEachEntry(this::checkUserOption);
        section.getChild("commands").getJson().forEachEntry((name, command) -> {
            if (command.isObject() && command.has("source") == command.has("content")) {
                addFatalFinding(
                        PLUGIN_MANIFEST_INVALID,
                        section.getChild("commands", name),
                        "A command needs either `source` or `content`.",
                        "Set exactly one of them.");
            }
        });
    }

    private void checkUserOption(String name, JsonNode option) {
        JsonSection target = section.getChild("userConfig", name);
        if (!name.matches("[A-Za-z_]\\w*")) {
            addFatalFinding(
                    PLUGIN_MANIFEST_INVALID,
                    target,
                    "`" + name + "` is not a valid option name.",
                    "Use letters, digits and underscores.");
        }
        boolean defaultIsOffered = option.path("options").valueStream().anyMatch(option.path("default")::equals);
        boolean mustChoose = !option.has("default") && option.path("required").booleanValue(false);
        if (option.has("options") && !defaultIsOffered && !mustChoose) {
            addFatalFinding(
                    PLUGIN_MANIFEST_INVALID,
                    target,
                    "None of the `options` is the `default`.",
                    "Set `default` to one of the `options`, or set `required`.");
        }
    }

    private void checkName(boolean official) {
        JsonSection target = section.getChild("name");
        String name = target.getJson().stringValue("");
        if (name.isEmpty()) {
            return;
        }
        if (name.matches("(?s).*[\\s/\\\\@:].*")) {
            addFatalFinding(
                    PLUGIN_NAME_INVALID,
                    target,
                    "A name cannot contain a space, a slash, @ or a colon.",
                    "Use kebab-case, as in my-plugin.");
        } else if (!official && RESERVED_NAME.matcher(name).matches()) {
            collector.add(
                    PLUGIN_NAME_INVALID,
                    target.pointer(),
                    "The name `" + name + "` is reserved for Anthropic, so Claude Code's validator rejects the plugin.",
                    "Choose a name that describes the plugin's function.");
        } else if (!KEBAB_CASE.matcher(name).matches()) {
            collector.add(
                    PLUGIN_NAME_UNUSUAL,
                    target.pointer(),
                    "The name `" + name + "` is not kebab-case. Claude Code loads it, but Claude.ai does not sync it.",
                    "Use lower-case letters, digits and hyphens.");
        } else if (!official && BRANDED_NAME.matcher(name).matches()) {
            collector.add(
                    PLUGIN_NAME_UNUSUAL,
                    target.pointer(),
                    "The name `" + name + "` suggests an official Anthropic plugin.",
                    "Choose a name that describes the plugin's function.");
        }
    }

    private void checkCompleteness() {
        List<String> missingKeys = Stream.of("version", "description", "author")
                .filter(key -> !section.getJson().has(key)
                        || "".equals(section.getJson().path(key).stringValue(null)))
                .toList();
        if (section.getJson().isObject() && !missingKeys.isEmpty()) {
            collector.add(
                    PLUGIN_MANIFEST_INCOMPLETE,
                    "",
                    "The manifest has no `" + String.join("` and no `", missingKeys)
                            + "`, so `claude plugin validate --strict` fails.",
                    "Add the missing fields.");
        }
    }

    /** Reports an error that prevents the plugin from loading. */
    private void addFatalFinding(FindingType findingType, JsonSection target, String problem, String action) {
        collector.add(findingType, target.pointer(), problem + " " + PluginFindingCollector.NOT_LOADED_MESSAGE, action);
        pluginFindings.markFatal();
    }
}
