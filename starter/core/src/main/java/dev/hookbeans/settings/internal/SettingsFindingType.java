package dev.hookbeans.settings.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for settings files and hook definitions. */
public enum SettingsFindingType implements FindingType {
    SETTINGS_UNREADABLE(ERROR, "A settings file cannot be read, or is not a JSON object, and is ignored."),
    SETTINGS_BAD_VALUE(ERROR, "One value of the wrong type makes Claude Code ignore the whole settings file."),
    SETTINGS_BAD_POLICY(ERROR, "A bad value in managed settings is dropped, or read as the strictest choice."),
    SETTINGS_VALUE_DROPPED(WARNING, "A bad value is ignored; the rest of the file applies."),
    SETTINGS_UNKNOWN_KEY(WARNING, "A key is misspelt, misplaced or newer than Hookbeans."),
    SETTINGS_DUPLICATE_KEY(WARNING, "A key appears twice, and only the last counts."),
    SETTINGS_WRONG_SCOPE(WARNING, "A key or value has no effect in this scope."),
    SETTINGS_ENV_NOT_TEXT(WARNING, "A variable's value is null, a list or an object, and is turned into text."),
    RULE_DROPPED(ERROR, "A permission rule is malformed, and Claude Code drops it."),
    HOOK_GUARD_MALFORMED(ERROR, "A malformed PreToolUse or PermissionRequest hook invalidates its file or plugin."),
    HOOK_MALFORMED(ERROR, "A malformed hook or group is dropped."),
    HOOK_UNKNOWN_EVENT(WARNING, "Hooks under an unknown event name never run."),
    HOOK_UNKNOWN_KEY(WARNING, "A key in a hook or its group is ignored.");

    private final Severity severity;
    private final String summary;

    SettingsFindingType(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public String summary() {
        return summary;
    }
}
