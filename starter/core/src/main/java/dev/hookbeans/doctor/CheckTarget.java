package dev.hookbeans.doctor;

import dev.hookbeans.plugin.Marketplace;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * A project, plugin or marketplace that doctor checks.
 *
 * @param entry for a plugin that was found through a marketplace, its entry there
 */
public record CheckTarget(Path path, Kind kind, Optional<Marketplace.Entry> entry) {

    /** The type of the checked directory. */
    public enum Kind {
        PROJECT,
        PLUGIN,
        MARKETPLACE;

        /** Returns the name in lower case, as in output. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    CheckTarget(Path path, Kind kind) {
        this(path, kind, Optional.empty());
    }
}
