package dev.hookbeans.document;

import java.util.Locale;

/** A kind of {@link Finding}. Each package declares its kinds as an enum, from which the list of checks is made. */
public interface FindingType {

    /** An enum constant's name, such as {@code HOOK_SCRIPT_MISSING}. */
    String name();

    Severity severity();

    /** One sentence for the list of checks. */
    String summary();

    /** The stable code, such as {@code hook-script-missing}. */
    default String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    default Finding createFinding(Origin origin, String message, String action) {
        return new Finding(code(), severity(), origin, message, action);
    }
}
