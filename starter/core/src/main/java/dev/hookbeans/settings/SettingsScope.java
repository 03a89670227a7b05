package dev.hookbeans.settings;

import java.util.Locale;

/** The source of a settings file, in ascending order of precedence. */
public enum SettingsScope {
    /** {@code settings.json} of an enabled plugin. */
    PLUGIN,
    /** {@code settings.json} in the user's configuration directory. */
    USER,
    /** {@code .claude/settings.json}, shared with the team. */
    PROJECT,
    /** {@code .claude/settings.local.json}, private to one user. */
    LOCAL,
    /** The file given as {@code --settings}. */
    OVERLAY,
    /** An organization's {@code managed-settings.json} and its drop-ins. */
    MANAGED;

    /** The name in lower case, as in output. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
