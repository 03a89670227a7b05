package dev.hookbeans.doctor.explain;

import dev.hookbeans.settings.HookEntry;
import java.util.Optional;

/**
 * Whether one hook runs, and why.
 *
 * @param plugin the id of the plugin that declares it
 */
public record HookEvaluation(HookEntry hook, Optional<String> plugin, Outcome outcome, String reason) {

    /** Whether the hook runs for the event. */
    public enum Outcome {
        FIRES,
        SKIPPED,
        /** Depends on input that was not provided, or that only Claude Code can evaluate. */
        UNKNOWN
    }

    /** The scope's label, with the plugin's id if there is one. */
    public String source() {
        return hook.scope().label() + plugin.map(id -> " " + id).orElse("");
    }
}
