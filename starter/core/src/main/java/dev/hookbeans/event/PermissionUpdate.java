package dev.hookbeans.event;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A change to the permissions, limited to this session unless {@link #savedTo} is used. It is stored as JSON, so that a
 * suggestion of an unknown type can be returned unchanged.
 */
public record PermissionUpdate(@JsonValue JsonNode json) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public PermissionUpdate {}

    /** Adds an allow rule: {@code allow("Bash", "mvn test")} adds {@code Bash(mvn test)}. */
    public static PermissionUpdate allow(String tool, String content) {
        var rules = List.of(Map.of("toolName", tool, "ruleContent", content));
        return forSession(Map.of("type", "addRules", "behavior", "allow", "rules", rules));
    }

    /** Switches the permission mode, for instance to {@code acceptEdits}. */
    public static PermissionUpdate mode(String mode) {
        return forSession(Map.of("type", "setMode", "mode", mode));
    }

    public static PermissionUpdate addDirectory(Path directory) {
        return forSession(Map.of("type", "addDirectories", "directories", List.of(directory)));
    }

    private static PermissionUpdate forSession(Map<String, ?> fields) {
        return new PermissionUpdate(EventCodec.toTree(fields)).savedTo("session");
    }

    /** Saves the change in {@code localSettings}, {@code projectSettings} or {@code userSettings}. */
    public PermissionUpdate savedTo(String destination) {
        return new PermissionUpdate(((ObjectNode) json.deepCopy()).put("destination", destination));
    }

    /** Returns the update's type, such as {@code addRules}, {@code setMode} or {@code addDirectories}. */
    public String type() {
        return json.path("type").asString("");
    }
}
