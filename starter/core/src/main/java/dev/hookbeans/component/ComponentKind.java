package dev.hookbeans.component;

import static dev.hookbeans.component.FrontmatterField.Type.FLAG;
import static dev.hookbeans.component.FrontmatterField.Type.LIST;
import static dev.hookbeans.component.FrontmatterField.Type.NUMBER;
import static dev.hookbeans.component.FrontmatterField.Type.STRUCTURE;
import static dev.hookbeans.component.FrontmatterField.Type.TEXT;

import dev.hookbeans.component.internal.ComponentScanner;
import java.util.List;
import java.util.Locale;

/** The kinds of component, each with its directory and the frontmatter that Claude Code reads in it. */
public enum ComponentKind {
    SKILL("skills"),
    COMMAND("commands"),
    AGENT("agents"),
    OUTPUT_STYLE("output-styles"),
    RULE("rules");

    private static final FrontmatterField NAME = FrontmatterField.of("name", TEXT);
    private static final FrontmatterField DESCRIPTION = FrontmatterField.of("description", TEXT);
    private static final FrontmatterField MODEL = FrontmatterField.of("model", TEXT);
    private static final FrontmatterField EFFORT =
            FrontmatterField.of("effort", TEXT, "low", "medium", "high", "xhigh", "max");
    private static final FrontmatterField HOOKS = FrontmatterField.of("hooks", STRUCTURE);
    private static final FrontmatterField BACKGROUND = FrontmatterField.of("background", FLAG);
    private static final FrontmatterField PATHS = FrontmatterField.of("paths", LIST);

    private static final List<FrontmatterField> INVOCABLE_FIELDS = List.of(
            NAME,
            DESCRIPTION,
            FrontmatterField.of("when_to_use", TEXT),
            FrontmatterField.of("argument-hint", TEXT),
            FrontmatterField.of("arguments", LIST),
            FrontmatterField.of("allowed-tools", LIST),
            FrontmatterField.of("disallowed-tools", LIST),
            FrontmatterField.of("disable-model-invocation", FLAG),
            FrontmatterField.of("user-invocable", FLAG),
            MODEL,
            EFFORT,
            FrontmatterField.of("context", TEXT, "inline", "fork"),
            FrontmatterField.of("agent", TEXT),
            BACKGROUND,
            HOOKS,
            PATHS,
            FrontmatterField.of("shell", TEXT, "bash", "powershell"),
            FrontmatterField.of("metadata", STRUCTURE),
            FrontmatterField.of("license", TEXT),
            FrontmatterField.of("compatibility", TEXT));

    private static final List<FrontmatterField> AGENT_FIELDS = List.of(
            NAME,
            DESCRIPTION,
            FrontmatterField.of("tools", LIST),
            FrontmatterField.of("disallowedTools", LIST),
            MODEL,
            FrontmatterField.of(
                    "permissionMode", TEXT, "default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"),
            FrontmatterField.of("maxTurns", NUMBER),
            FrontmatterField.of("skills", LIST),
            FrontmatterField.of("mcpServers", STRUCTURE),
            HOOKS,
            FrontmatterField.of("memory", TEXT, "user", "project", "local"),
            BACKGROUND,
            EFFORT,
            FrontmatterField.of("isolation", TEXT, "worktree", "remote"),
            FrontmatterField.of("color", TEXT, "red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"),
            FrontmatterField.of("initialPrompt", TEXT),
            FrontmatterField.of("omitClaudeMd", FLAG));

    private static final List<FrontmatterField> STYLE_FIELDS = List.of(
            NAME,
            DESCRIPTION,
            FrontmatterField.of("keep-coding-instructions", FLAG),
            FrontmatterField.of("force-for-plugin", FLAG));

    private final String directory;

    ComponentKind(String directory) {
        this.directory = directory;
    }

    /** The default directory name, relative to a plugin's root or a {@code .claude} directory. */
    public String directory() {
        return directory;
    }

    /** The display name, such as {@code output style}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** The frontmatter fields that Claude Code reads for this kind. */
    public List<FrontmatterField> fields() {
        return switch (this) {
            case SKILL, COMMAND -> INVOCABLE_FIELDS;
            case AGENT -> AGENT_FIELDS;
            case OUTPUT_STYLE -> STYLE_FIELDS;
            case RULE -> List.of(PATHS);
        };
    }

    /** Returns the default path of the component {@code name}, such as {@code skills/review/SKILL.md}. */
    public String defaultPath(String name) {
        return directory + "/" + name + (this == SKILL ? "/" + ComponentScanner.SKILL_FILE : ".md");
    }

    /** Returns the kind whose namespace this kind uses. Skills and commands share one, since both are {@code /name}. */
    ComponentKind getNamespaceKind() {
        return this == COMMAND ? SKILL : this;
    }
}
