package dev.hookbeans.component.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.INFO;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for skills, commands, subagents, output styles and rules. */
public enum ComponentFindingType implements FindingType {
    COMPONENT_UNREADABLE(ERROR, "A file or directory cannot be read, exceeds a limit, or is a symbolic link cycle."),
    COMPONENT_NEVER_FOUND(WARNING, "A skill has the wrong file name or is at the wrong depth."),
    COMPONENT_NAME_TAKEN(WARNING, "Another component has the same name and takes precedence."),
    COMPONENT_OVERRIDDEN(INFO, "A project or managed component overrides a user's component."),
    AGENT_SKIPPED(ERROR, "A project or user agent lacks a usable name or a description."),
    AGENT_FIELD_IGNORED(WARNING, "A plugin's agent sets hooks, MCP servers or a permission mode."),
    DESCRIPTION_MISSING(WARNING, "A component has no description for the model."),
    FRONTMATTER_BROKEN(ERROR, "The frontmatter does not parse, so every field is ignored."),
    FRONTMATTER_MISPLACED(WARNING, "The frontmatter does not start on line 1 or is never closed."),
    FRONTMATTER_CUT(WARNING, "Three dashes or a # inside a value truncate it."),
    FRONTMATTER_REPAIRED(INFO, "Claude Code reads the frontmatter, but it is not YAML and other tools reject it."),
    FRONTMATTER_WRONG_TYPE(ERROR, "A value has a type that Claude Code's validator rejects."),
    FRONTMATTER_WRONG_KEY(WARNING, "A key is misspelt or belongs to another kind of component."),
    FRONTMATTER_UNKNOWN_KEY(INFO, "Keys that Claude Code does not read."),
    FRONTMATTER_UNKNOWN_VALUE(WARNING, "A model, colour, flag or other value that Claude Code does not know.");

    private final Severity severity;
    private final String summary;

    ComponentFindingType(Severity severity, String summary) {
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
