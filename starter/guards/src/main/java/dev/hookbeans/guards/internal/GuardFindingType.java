package dev.hookbeans.guards.internal;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for a project's guards. */
public enum GuardFindingType implements FindingType {
    GUARDS_FILE_INVALID(
            Severity.ERROR, "An entry of .hookbeans/guards.yaml is invalid, so it and all exemptions are ignored."),
    GUARDS_EXAMPLE_FAILED(Severity.ERROR, "A team rule does not decide one of its examples as stated."),
    GUARDS_EXAMPLE_MISSING(Severity.WARNING, "A team rule has no example of a command that it stops."),
    GUARDS_EXEMPTION_PENDING(Severity.WARNING, "An exemption or a less strict decision has not been accepted."),
    GUARDS_NOT_INSTALLED(Severity.WARNING, "The guards are on, but their hooks are not installed for any agent."),
    GUARDS_OFF(Severity.WARNING, "The project has a .hookbeans/guards.yaml, but no guards run in it.");

    private final Severity severity;
    private final String summary;

    GuardFindingType(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public String summary() {
        return summary;
    }
}
