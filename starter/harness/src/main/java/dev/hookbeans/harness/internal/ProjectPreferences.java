package dev.hookbeans.harness.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's preferences for one project. They are stored as JSON in the state directory, where a repository cannot
 * change them.
 *
 * @param since when the harness was last switched on, in epoch milliseconds
 * @param gate the gate mode; null defers to the project's settings
 * @param packs the directories of the user's packs, in addition to the project's
 */
public record ProjectPreferences(
        boolean on, long since, @Nullable GateMode gate, List<String> packs) {

    static final ProjectPreferences DEFAULTS = new ProjectPreferences(false, 0, null, List.of());

    public ProjectPreferences {
        packs = List.copyOf(packs);
    }

    /** Returns a copy that is switched on or off. Switching from off to on advances {@link #since}. */
    public ProjectPreferences withSwitch(boolean enabled) {
        return new ProjectPreferences(
                enabled, enabled && !on ? Math.max(since + 1, System.currentTimeMillis()) : since, gate, packs);
    }

    public ProjectPreferences withGate(@Nullable GateMode mode) {
        return new ProjectPreferences(on, since, mode, packs);
    }

    public ProjectPreferences withPacks(List<String> directories) {
        return new ProjectPreferences(on, since, gate, directories);
    }
}
