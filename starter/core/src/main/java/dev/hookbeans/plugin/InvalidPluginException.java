package dev.hookbeans.plugin;

import dev.hookbeans.document.Finding;
import java.util.List;
import java.util.stream.Collectors;

/** Thrown when a plugin defined in Java is invalid. The message lists every error. */
public final class InvalidPluginException extends IllegalArgumentException {

    private final transient List<Finding> errors;

    InvalidPluginException(Plugin plugin, List<Finding> errors) {
        super(errors.stream()
                .map(error ->
                        plugin.root().relativize(error.origin().file()) + ": " + error.message() + " " + error.action())
                .collect(Collectors.joining("\n")));
        this.errors = errors;
    }

    public List<Finding> errors() {
        return errors;
    }
}
