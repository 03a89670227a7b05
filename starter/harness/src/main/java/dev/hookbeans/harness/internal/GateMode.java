package dev.hookbeans.harness.internal;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the skill gate handles a file write whose required skills have not been read. */
public enum GateMode {
    OFF,
    ADVISE,
    ENFORCE;

    /** Parses the user's gate mode. Returns null for {@code project}, which defers to the project's settings. */
    public static @Nullable GateMode parsePreference(String name) {
        return name.equalsIgnoreCase("project")
                ? null
                : Stream.of(values())
                        .filter(mode -> mode.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "gate must be one of off, advise, enforce or project, but was '" + name + "'."));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
