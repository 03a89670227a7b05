package dev.hookbeans.doctor.explain;

import dev.hookbeans.doctor.internal.BuiltInTools;
import dev.hookbeans.internal.SymbolicLinks;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.Permissions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Matches one tool call against permission rules and {@code if} conditions.
 *
 * @param argument the part of the input that rules match against, if it is known
 */
record ToolCallMatcher(ClaudeProject project, String tool, Optional<String> argument, JsonNode input) {

    static final Set<String> READ_TOOLS = Set.of("Read", "Glob", "Grep");
    static final Set<String> EDIT_TOOLS = Set.of("Edit", "Write", "NotebookEdit");

    private static final Pattern HOST = Pattern.compile("\\w+://(?:[^/?#]*@)?([^/?#:]+)");
    private static final Pattern PARAMETER = Pattern.compile("(?s)(\\w+):(.*)");

    /** Whether {@code Bash} rules apply to the call's command. */
    boolean runsBash() {
        return tool.equals("Bash") || tool.equals("Monitor");
    }

    ToolCallMatcher with(String otherTool, String otherArgument) {
        return new ToolCallMatcher(project, otherTool, Optional.of(otherArgument), input);
    }

    RuleMatch matches(Permissions.Entry entry) {
        PermissionRule rule = entry.rule();
        boolean restricts = entry.behavior() != Behavior.ALLOW;
        if (tool.equals("Monitor") && rule.tool().equals("Bash")) {
            return new ToolCallMatcher(project, "Bash", argument, input).matches(entry);
        }
        if (rule.content().isEmpty()) {
            return RuleMatch.of(rule.matchesTool(tool));
        }
        String content = rule.content().get();
        Matcher parameter = PARAMETER.matcher(content);
        if (restricts && rule.tool().equals(tool) && parameter.matches() && isSecondaryParameter(parameter.group(1))) {
            String value = input.path(parameter.group(1)).asString("");
            return RuleMatch.of(WildcardMatcher.matches(parameter.group(2).strip(), value));
        }
        if (BuiltInTools.IGNORING_RULE_CONTENT.contains(tool)) {
            return RuleMatch.NO;
        }
        if (!READ_TOOLS.contains(tool) && !EDIT_TOOLS.contains(tool)) {
            return rule.tool().equals(tool) ? matchesArgument(rule, restricts) : RuleMatch.NO;
        }
        boolean reads = READ_TOOLS.contains(tool);
        boolean consulted = switch (rule.tool()) {
            case "Read" -> reads || (entry.behavior() == Behavior.DENY && !tool.equals("NotebookEdit"));
            case "Edit" -> !reads || !restricts;
            default -> false;
        };
        return consulted ? matchesPath(content, entry.getBaseDirectory(project.root()), restricts) : RuleMatch.NO;
    }

    /**
     * Whether this call satisfies a hook's {@code if}. Unlike a path rule, {@code condition} must name the exact tool.
     */
    RuleMatch satisfies(PermissionRule condition) {
        if (tool.equals("Monitor") && condition.tool().equals("Bash")) {
            return RuleMatch.MAYBE;
        }
        if (!condition.tool().equals(tool) || condition.content().isEmpty()) {
            return RuleMatch.of(condition.tool().equals(tool));
        }
        String content = condition.content().get();
        return READ_TOOLS.contains(tool) || EDIT_TOOLS.contains(tool)
                ? matchesPath(content, project.root(), false)
                : matchesArgument(condition, false);
    }

    /** Returns the file or directory that the call accesses. */
    Optional<Path> resolvePath() {
        try {
            return argument.or(() -> Optional.of("").filter(cwd -> tool.equals("Glob") || tool.equals("Grep")))
                    .map(text -> text.startsWith("~/")
                            ? project.environment().home().resolve(text.substring(2))
                            : project.root().resolve(text))
                    .map(Path::normalize);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private boolean isSecondaryParameter(String name) {
        return input.path(name).isValueNode()
                && !name.equals("domain")
                && !argument.equals(input.path(name).stringValueOpt());
    }

    private RuleMatch matchesArgument(PermissionRule rule, boolean restricts) {
        String content = rule.content().orElse("");
        if (argument.isEmpty()) {
            return RuleMatch.MAYBE;
        }
        String text = argument.get();
        return switch (tool) {
            case "Bash" -> BashCommandAnalysis.parse(text).matchAnyCommand(rule, restricts);
            case "WebFetch" -> matchesHost(content.replaceFirst("^domain:", ""), text);
            case "Agent" -> RuleMatch.of(content.equals(text), WildcardMatcher.matches(content, text));
            case "Skill" -> RuleMatch.of(rule.matchesCommand(text.replaceFirst("^/", "")));
            default -> RuleMatch.MAYBE;
        };
    }

    private static RuleMatch matchesHost(String pattern, String url) {
        Matcher found = HOST.matcher(url.toLowerCase(Locale.ROOT));
        if (!found.lookingAt()) {
            return RuleMatch.MAYBE;
        }
        boolean matches = WildcardMatcher.matches(
                pattern.toLowerCase(Locale.ROOT), found.group(1).replaceFirst("\\.$", ""));
        // Whether a wildcard elsewhere than in front spans dots is undocumented.
        return RuleMatch.of(matches, matches && pattern.lastIndexOf('*') <= 0);
    }

    /**
     * Matches the call's path against a rule's {@code content}. A deny or ask rule matches if the path or its link
     * target does; an allow rule requires both.
     */
    private RuleMatch matchesPath(String content, Path source, boolean restricts) {
        Optional<Path> path = resolvePath();
        if (path.isEmpty()) {
            return RuleMatch.MAYBE;
        }
        var bases = new PathPattern.BaseDirectories(project.environment().home(), source, project.root());
        PathPattern pattern = PathPattern.of(content, bases, restricts);
        RuleMatch literalMatch = pattern.matches(path.get());
        RuleMatch target = new PathPattern(SymbolicLinks.resolveQuietly(pattern.base()), pattern.glob(), restricts)
                .matches(SymbolicLinks.resolveQuietly(path.get()));
        return restricts || literalMatch == target ? literalMatch.or(target) : RuleMatch.MAYBE;
    }
}
