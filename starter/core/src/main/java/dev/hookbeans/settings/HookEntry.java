package dev.hookbeans.settings;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.settings.internal.SettingsSchema;

/**
 * One hook handler from a settings file or plugin, with its event and source location.
 *
 * @param matcher the matcher of its group, or empty if there is none
 * @param pointer the JSON Pointer of the handler in {@code document}
 */
public record HookEntry(
        String event, String matcher, HookHandler handler, SettingsScope scope, JsonDocument document, String pointer) {

    public Origin origin() {
        return document.origin(pointer);
    }

    /** False if Claude Code skips this type of handler on this event. */
    public boolean isSupported() {
        return switch (handler.type()) {
            case "http" -> !SettingsSchema.EVENTS_WITHOUT_HTTP_HOOKS.contains(event);
            case "prompt" -> !SettingsSchema.EVENTS_WITHOUT_MODEL_HOOKS.contains(event);
            case "agent" ->
                !SettingsSchema.EVENTS_WITHOUT_MODEL_HOOKS.contains(event) && !event.equals("PermissionRequest");
            default -> true;
        };
    }

    /** The JSON Pointer of the enclosing group, which contains the matcher. */
    public String groupPointer() {
        return pointer.substring(0, pointer.lastIndexOf("/hooks/"));
    }
}
