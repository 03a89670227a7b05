package dev.hookbeans.guards.internal.rule;

import java.util.Locale;

/** What happens when a rule matches, in ascending strictness. */
public enum RuleDecision {
    OFF,
    /** The hit is recorded, and the call proceeds. */
    REPORT,
    ASK,
    DENY;

    public boolean isStricterThan(RuleDecision other) {
        return compareTo(other) > 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
