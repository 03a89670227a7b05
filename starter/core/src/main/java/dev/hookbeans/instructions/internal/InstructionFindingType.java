package dev.hookbeans.instructions.internal;

import static dev.hookbeans.document.Severity.INFO;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for instruction files and their imports. */
public enum InstructionFindingType implements FindingType {
    IMPORT_UNRESOLVED(WARNING, "An `@path` import names a file that does not exist."),
    IMPORT_SKIPPED(WARNING, "An import names a directory or an unsupported file type, or is nested too deeply."),
    IMPORT_CYCLE(WARNING, "An import leads back to a file that imports it."),
    IMPORT_AWAITS_APPROVAL(INFO, "An import from outside the project loads only after the user approves it."),
    INSTRUCTIONS_UNREADABLE(WARNING, "An instruction file cannot be read, or is larger than Claude Code loads."),
    INSTRUCTIONS_NEVER_LOADED(WARNING, "An instruction file has a name or location that Claude Code does not read."),
    INSTRUCTIONS_SUPERSEDED(INFO, "`AGENTS.md` is not loaded, because a `CLAUDE.md` exists and does not import it."),
    INSTRUCTIONS_TRUNCATED(WARNING, "Claude Code loads only the beginning of `MEMORY.md`."),
    INSTRUCTIONS_LARGE(INFO, "An instruction file adds more than 40,000 characters to every session.");

    private final Severity severity;
    private final String summary;

    InstructionFindingType(Severity severity, String summary) {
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
