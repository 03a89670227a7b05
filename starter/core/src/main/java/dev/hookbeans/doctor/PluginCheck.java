package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import dev.hookbeans.plugin.Plugin;
import java.util.List;

/** A custom check for plugins. Pass it to {@link Doctor#withPluginChecks}, or declare it as a bean. */
@FunctionalInterface
public interface PluginCheck {

    /**
     * Returns the findings of {@code plugin}. May be called concurrently. Read through {@link Plugin#files()} to see
     * unsaved text.
     */
    List<Finding> check(Plugin plugin);
}
