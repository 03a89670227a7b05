package dev.hookbeans.harness.internal;

import java.util.Locale;

/** The kinds of usage count of a project. Only pattern and skill names are stored, never source code. */
public enum UsageCounter {
    MATCH,
    SKILL_READ,
    SKILL_ADVISED,
    SKILL_ENFORCED;

    /** Returns the stored key of this counter for a pattern or skill, such as {@code match:mockbean}. */
    public String formatKey(String name) {
        return name().toLowerCase(Locale.ROOT) + ":" + name;
    }
}
