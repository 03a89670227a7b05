package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.PolicyFindingType.RULE_AWAITS_TRUST;
import static dev.hookbeans.doctor.internal.PolicyFindingType.RULE_IGNORED_BY_POLICY;
import static dev.hookbeans.doctor.internal.PolicyFindingType.RULE_NEVER_CONSULTED;
import static dev.hookbeans.doctor.internal.PolicyFindingType.RULE_SHADOWED;
import static dev.hookbeans.doctor.internal.PolicyFindingType.RULE_TOO_WIDE;

import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.Permissions;
import dev.hookbeans.settings.Permissions.Entry;
import dev.hookbeans.settings.SettingsScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds valid permission rules that do not behave as written. */
final class RuleCheck {

    /** Claude Code matches paths only against Read and Edit rules. */
    private static final Map<String, String> PATH_RULE_FOR =
            Map.of("Write", "Edit", "NotebookEdit", "Edit", "MultiEdit", "Edit", "Glob", "Read", "Grep", "Read");

    private static final Pattern PARAMETER_RULE = Pattern.compile("(?s)\\w+:.*");
    private static final Pattern SYSTEM_PATH = Pattern.compile(
            "(?s)/(home|Users|root|etc|usr|opt|var|tmp|private|proc|sys|dev|mnt|srv|Volumes|Library)(/.*)?");
    private static final Pattern VARIABLE_PATH = Pattern.compile("(?s)/*\\$\\{?[A-Z][A-Z_]+}?/.*");
    /**
     * Matches rule content whose final wildcard follows an incomplete word: one that ends in a separator such as
     * {@code -} or {@code =}, or a directory in the program's position.
     */
    private static final Pattern MID_WORD_PREFIX =
            Pattern.compile("(?s)(.*[A-Za-z\\d](?:[-_=.:]|://)|\\S*\\w/)[: ]\\*");

    private final Map<JsonDocument, FindingCollector> collectors = new LinkedHashMap<>();
    private final RestrictionIndex restrictions;
    private final ClaudeProject project;

    private RuleCheck(ClaudeProject project, List<Entry> effectiveRules) {
        this.project = project;
        this.restrictions = new RestrictionIndex(effectiveRules);
    }

    static List<Finding> run(ClaudeProject project) {
        Permissions permissions = project.settings().permissions();
        List<Entry> effectiveRules = permissions.inForce();
        RuleCheck check = new RuleCheck(project, effectiveRules);
        effectiveRules.forEach(check::check);
        permissions
                .managedOnly()
                .ifPresent(policy -> permissions.rules().stream()
                        .filter(entry -> entry.source().scope() != SettingsScope.MANAGED)
                        .collect(Collectors.groupingBy(
                                entry -> entry.source().document(), LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .forEach(ignored -> check.addFinding(
                                RULE_IGNORED_BY_POLICY,
                                ignored.getFirst(),
                                "`allowManagedPermissionRulesOnly` at " + policy.origin() + " makes Claude Code ignore "
                                        + TextReport.formatCount(ignored.size(), "rule")
                                        + " in this file, deny rules included.",
                                "Ask for the rules that you need to be added to the policy.")));
        List<Entry> awaitingTrust =
                effectiveRules.stream().filter(Entry::needsTrust).toList();
        if (!awaitingTrust.isEmpty() && !project.isTrusted()) {
            check.addFinding(
                    RULE_AWAITS_TRUST,
                    awaitingTrust.getFirst(),
                    "This directory is not trusted on this machine, so Claude Code ignores "
                            + TextReport.formatCount(awaitingTrust.size(), "allow rule") + " in this file.",
                    "Start Claude Code here once, and accept the trust dialog.");
        }
        return check.collectors.values().stream()
                .flatMap(collector -> collector.getFindings().stream())
                .toList();
    }

    private void check(Entry entry) {
        PermissionRule rule = entry.rule();
        String content = rule.content().orElse("");
        String subject = "The " + entry.behavior().label() + " rule `" + rule + "`";
        boolean bash = rule.tool().equals("Bash");
        boolean pathRule = rule.tool().equals("Read") || rule.tool().equals("Edit");
        boolean testsArgument = !content.isEmpty()
                && (entry.behavior() == Behavior.ALLOW
                        || !PARAMETER_RULE.matcher(content).matches());
        Matcher midWordPrefix = MID_WORD_PREFIX.matcher(content);
        if (PATH_RULE_FOR.containsKey(rule.tool()) && testsArgument) {
            reportUnsupportedPathRule(entry, subject);
        } else if (BuiltInTools.IGNORING_RULE_CONTENT.contains(rule.tool()) && testsArgument) {
            addFinding(
                    RULE_NEVER_CONSULTED,
                    entry,
                    subject + " never matches: " + rule.tool() + " does not consult the text in brackets.",
                    rule.tool().equals("Monitor")
                            ? "Write a Bash rule, which also covers Monitor's command."
                            : "Write `" + rule.tool() + "` to cover every call.");
        } else if (pathRule && isMisreadAbsolutePath(entry, content)) {
            addFinding(
                    PolicyFindingType.RULE_PATH_MISREAD,
                    entry,
                    subject + " does not cover that absolute path: one slash starts at "
                            + entry.getBaseDirectory(project.root()) + ".",
                    "Start the path with // or ~/.");
        } else if (pathRule && VARIABLE_PATH.matcher(content).matches()) {
            addFinding(
                    PolicyFindingType.RULE_PATH_MISREAD,
                    entry,
                    subject + " never matches: variables are not expanded in rules.",
                    "Start the path with ~/ for the home directory, or with ./ for the project.");
        } else if (bash && midWordPrefix.matches() && !midWordPrefix.group(1).contains("*")) {
            String prefix = Secrets.mask(midWordPrefix.group(1));
            addFinding(
                    PolicyFindingType.RULE_PREFIX_MID_WORD,
                    entry,
                    subject + " matches only if a space follows `" + prefix + "`, so it does not cover `" + prefix
                            + "x`.",
                    "Write `Bash(" + prefix + "*)`.");
        } else if (bash && content.matches("(?s)command:(?!\\*$).+")) {
            addFinding(RULE_NEVER_CONSULTED, entry, subject + " never matches.", "Leave out `command:`.");
        } else if (bash && content.matches("(?s).*(?<!\\\\)\\*.*:\\*")) {
            String message = subject + " ends in `:*`, so its other `*` is a plain star, not a wildcard.";
            addFinding(RULE_NEVER_CONSULTED, entry, message, "Write ` *` instead of `:*`.");
        } else if (entry.behavior() != Behavior.ALLOW && isUnknown(rule.tool())) {
            Optional<String> suggestion = NameSuggester.findClosestName(rule.tool(), BuiltInTools.ALL);
            addFinding(
                    RULE_NEVER_CONSULTED,
                    entry,
                    subject + " names no known tool, so it stops nothing.",
                    suggestion
                            .map(tool -> "Did you mean " + tool + "?")
                            .orElse("Correct it, unless the tool is newer."));
        } else if (bash
                && entry.behavior() == Behavior.ALLOW
                && content.matches("[^\\s*=]+ \\* [^\\s*|&;<>-].*(?<!:\\*)")) {
            String message = subject + " also approves any options in place of its first `*`, without asking.";
            addFinding(RULE_TOO_WIDE, entry, message, "Write the subcommand out, and keep `*` for what follows it.");
        } else {
            restrictions
                    .findCandidates(rule)
                    .filter(other -> shadows(other, entry))
                    .findFirst()
                    .ifPresent(other -> addFinding(
                            RULE_SHADOWED,
                            entry,
                            subject + " never decides: the " + other.behavior().label() + " rule `" + other.rule()
                                    + "` at " + other.source().origin() + " covers it, and comes first.",
                            "Remove it, or narrow the other rule."));
        }
    }

    /**
     * Reports a path rule for a tool that does not support one. Offers a fix only for deny and ask rules: fixing an
     * allow rule would approve calls that now prompt.
     */
    private void reportUnsupportedPathRule(Entry entry, String subject) {
        String tool = PATH_RULE_FOR.getOrDefault(entry.rule().tool(), "");
        PermissionRule suggestion = new PermissionRule(tool, entry.rule().content());
        String renamed = tool + entry.text().substring(entry.rule().tool().length());
        boolean fixable = entry.behavior() != Behavior.ALLOW;
        getCollector(entry)
                .add(
                        RULE_NEVER_CONSULTED,
                        entry.source().pointer(),
                        subject + " never matches: paths are matched against " + tool + " rules alone.",
                        "Write `" + suggestion + "`.",
                        edit -> fixable ? edit.set(entry.source().pointer(), renamed) : edit);
    }

    /** Whether {@code path} is evidently meant to start at the file system's root. */
    private boolean isMisreadAbsolutePath(Entry entry, String path) {
        boolean absolute = SYSTEM_PATH.matcher(path).matches()
                || path.startsWith(project.environment().home() + "/")
                || path.startsWith(project.root() + "/");
        return absolute
                && path.matches("(?s)/\\w.*")
                && !project.files()
                        .exists(entry.getBaseDirectory(project.root()).resolve(path.split("/", 3)[1]));
    }

    private static boolean isUnknown(String tool) {
        return !BuiltInTools.exists(tool) && !BuiltInTools.REMOVED.contains(tool) && !tool.matches(".*[*_].*|Cd");
    }

    /**
     * Whether {@code first} always takes precedence over {@code later}. A user rule that one project overrides still
     * applies in others.
     */
    private static boolean shadows(Entry first, Entry later) {
        SettingsScope scope = first.source().scope();
        boolean everywhere = scope == SettingsScope.USER || scope == SettingsScope.MANAGED;
        boolean sameBase = scope == later.source().scope()
                || !first.rule().content().orElse("").matches("(?s)/[^/].*");
        return first.behavior().compareTo(later.behavior()) < 0
                && (everywhere || later.source().scope() != SettingsScope.USER)
                && first.rule().covers(later.rule())
                && sameBase;
    }

    private void addFinding(FindingType type, Entry entry, String message, String action) {
        getCollector(entry).add(type, entry.source().pointer(), message, action);
    }

    private FindingCollector getCollector(Entry entry) {
        return collectors.computeIfAbsent(entry.source().document(), FindingCollector::new);
    }
}
