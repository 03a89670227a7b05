package dev.hookbeans.doctor.explain;

/** Whether a rule matches a call. {@code MAYBE} means that only Claude Code can determine it. */
enum RuleMatch {
    NO,
    MAYBE,
    YES;

    static RuleMatch of(boolean matches) {
        return matches ? YES : NO;
    }

    /** Returns {@code MAYBE} unless both interpretations agree. */
    static RuleMatch of(boolean firstInterpretation, boolean secondInterpretation) {
        return firstInterpretation == secondInterpretation ? of(firstInterpretation) : MAYBE;
    }

    RuleMatch or(RuleMatch other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
