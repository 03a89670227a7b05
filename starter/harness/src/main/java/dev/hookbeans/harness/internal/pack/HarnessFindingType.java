package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for packs and for a project's harness configuration. */
public enum HarnessFindingType implements FindingType {
    PACK_MISSING(Severity.ERROR, "A pack's directory is missing, or contains no patterns, skills or guidance."),
    PACK_MANIFEST_INVALID(Severity.ERROR, "A pack's pack.yaml is invalid, so the pack has no gate and no reference."),
    PATTERN_INVALID(
            Severity.ERROR, "A pattern has invalid frontmatter, no detector or an invalid one, and is skipped."),
    PATTERN_DUPLICATE(Severity.WARNING, "Two patterns of a pack have the same name."),
    PATTERN_PART_IGNORED(Severity.WARNING, "A part of a pattern is not supported or has no effect."),
    PATTERN_MUTE(
            Severity.WARNING,
            "A pattern loads but never reports a match, because it has no supported event or action."),
    PATTERN_GAVE_UP(Severity.WARNING, "A pattern exceeded a limit on a file, so the file was only partly checked."),
    FILE_NOT_SCANNED(
            Severity.INFO, "A file is too large, unreadable or in an unsupported language, and was not checked."),
    LIBRARY_VERSION_UNKNOWN(
            Severity.ERROR, "A module uses a pack's library at an unknown version, so most patterns did not run."),
    HARNESS_SETTINGS_INVALID(Severity.ERROR, "A value in .hookbeans/harness.yaml is invalid, so its default applies."),
    HARNESS_NOT_WIRED(Severity.WARNING, "The harness is on, but its hooks are not installed for any agent."),
    HARNESS_SKILL_EDITED(Severity.INFO, "A file in a copied skill was edited or added, and is kept as it is."),
    HARNESS_SKILLS_ORPHANED(
            Severity.WARNING, "The harness is off, but its skills are in the project, as after a move."),
    HARNESS_MODELS_EMPTY(Severity.WARNING, "The list of subagent models is empty, and so enforces nothing."),
    HARNESS_REFERENCE_FAILED(Severity.WARNING, "A library's source could not be cloned.");

    private final Severity severity;
    private final String summary;

    HarnessFindingType(Severity severity, String summary) {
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
