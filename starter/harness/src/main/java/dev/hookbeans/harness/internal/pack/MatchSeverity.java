package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.Severity;
import java.util.Locale;

/** The severity of a pattern's matches, most severe first. */
public enum MatchSeverity {
    CRITICAL,
    HIGH,
    MEDIUM,
    WARNING,
    INFO;

    public Severity getSeverity() {
        return switch (this) {
            case CRITICAL, HIGH -> Severity.ERROR;
            case MEDIUM, WARNING -> Severity.WARNING;
            case INFO -> Severity.INFO;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
