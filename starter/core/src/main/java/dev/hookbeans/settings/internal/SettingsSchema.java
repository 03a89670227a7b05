package dev.hookbeans.settings.internal;

import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The schema and merge rules of Claude Code's settings, loaded from {@code keys.jsonc}, which documents each table. */
public final class SettingsSchema {

    private static final JsonNode TABLE = JsonSchemaNode.loadTable(Settings.class, "keys.jsonc");

    public static final String CLAUDE_CODE_VERSION = TABLE.path("client").asString();
    public static final JsonSchemaNode SETTINGS = JsonSchemaNode.named(TABLE, "settings");
    public static final JsonSchemaNode HOOK_GROUPS = JsonSchemaNode.named(TABLE, "hookGroups");
    static final List<String> EVENTS = toStrings(TABLE.path("events"));
    public static final List<String> EVENTS_WITHOUT_HTTP_HOOKS = toStrings(TABLE.path("withoutHttp"));
    public static final List<String> EVENTS_WITHOUT_MODEL_HOOKS = toStrings(TABLE.path("withoutModel"));
    public static final List<String> PLUGIN_KEYS = toStrings(TABLE.path("pluginKeys"));
    public static final List<String> REPLACED_NOT_MERGED = toStrings(TABLE.path("replaced"));
    public static final List<String> REPLACED_BY_MANAGED = toStrings(TABLE.path("replacedByManaged"));
    public static final List<String> MANAGED_DROPPED_PER_VALUE = toStrings(TABLE.path("managedLosesLeast"));
    public static final JsonNode RETAINED_FROM_INVALID_FILE = TABLE.path("retainedFromInvalidFile");
    public static final List<String> RETAINS_NOTHING_IF_INVALID = toStrings(TABLE.path("retainsNothingIfInvalid"));
    public static final JsonNode PROJECT_CANNOT_OVERRIDE = TABLE.path("projectCannotOverride");
    public static final JsonNode ALIASES = TABLE.path("aliases");
    public static final JsonNode RENAMED_TOOLS = TABLE.path("renamedTools");
    public static final JsonNode VALUES_BY_STRICTNESS = TABLE.path("strictest");
    public static final JsonNode MANAGED_WITHHELD_GRANTS = TABLE.path("managedWithholds");

    /** Maps a JSON Pointer to the labels of the scopes that may set it. */
    public static final Map<String, List<String>> ALLOWED_SCOPES = new LinkedHashMap<>();

    public static final Map<String, JsonNode> MANAGED_FALLBACKS = new LinkedHashMap<>();

    static {
        TABLE.path("honouredOnlyIn")
                .forEachEntry((scopes, pointers) -> toStrings(pointers)
                        .forEach(pointer -> ALLOWED_SCOPES.put(pointer, List.of(scopes.split(" ", -1)))));
        for (JsonNode group : TABLE.path("managedFallsBackTo")) {
            toStrings(group.path("at")).forEach(pointer -> MANAGED_FALLBACKS.put(pointer, group.path("value")));
        }
    }

    private SettingsSchema() {}

    public static List<String> toStrings(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).toList();
    }
}
