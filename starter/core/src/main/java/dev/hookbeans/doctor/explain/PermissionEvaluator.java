package dev.hookbeans.doctor.explain;

import dev.hookbeans.doctor.explain.PermissionVerdict.Outcome;
import dev.hookbeans.doctor.explain.PermissionVerdict.OverriddenRule;
import dev.hookbeans.internal.SymbolicLinks;
import dev.hookbeans.settings.PermissionRule.Behavior;
import dev.hookbeans.settings.Permissions;
import dev.hookbeans.settings.Permissions.Entry;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Evaluates the permission rules for one call in Claude Code's order: deny, ask, allow, regardless of scope. */
final class PermissionEvaluator {

    /**
     * Matches configuration paths that can run code, for which a write prompts despite an allow rule. The pattern
     * over-approximates them.
     */
    private static final Pattern PROTECTED =
            Pattern.compile("(?i)(?:^|/)\\.(?:git|claude|vscode|idea|husky|cargo|devcontainer|yarn|mvn|config)/"
                    + "|(?:^|/)(?:\\.[^/.][^/]*|lefthook[^/]*|bunfig\\.toml|pyrightconfig\\.json|\\w+-wrapper\\.properties)$"
                    + "|[^/.][. ]+(?:/|$)|~\\d");

    /** Claude Code checks the path arguments of these commands as it does those of a file tool. */
    private static final Pattern FILE_COMMAND = Pattern.compile(
            "cd|ls|find|mkdir|touch|rm|rmdir|mv|cp|ln|cat|head|tail|sort|uniq|wc|cut|paste|column|tr|file|stat|diff"
                    + "|awk|strings|hexdump|od|base64|nl|grep|rg|sed|tee|jq|git|\\w+sum");

    /** Commands that Claude Code may not approve despite an allow rule, because they or their options are unsafe. */
    private static final Pattern GUARDED_COMMAND = Pattern.compile(
            "(?s)(?:source|\\.|alias|trap|let|enable|hash|bind|complete|compgen|mapfile|readarray|fc|coproc|declare"
                    + "|typeset|read|[gmn]?awk|sed|jq|rm|rmdir)(?:\\s.*)?"
                    + "|find\\s.*-(?:delete|exec|ok|fprint|fls|files0).*|(?:cp|mv)(?:\\s.*)?\\s-.*"
                    + "|(?:mkdir|touch|cp|mv|ln|tee|cd)\\s.*[*?\\[$`].*|.*\\s=.*|.*/proc/.*");

    private final ToolCallMatcher call;
    private final Settings settings;
    private final String mode;
    private final Map<Entry, RuleMatch> candidates = new LinkedHashMap<>();
    private final List<OverriddenRule> ignored = new ArrayList<>();
    private final Optional<BashCommandAnalysis> commandLine;

    PermissionEvaluator(ToolCallMatcher call, Settings settings, String mode) {
        this.call = call;
        this.settings = settings;
        this.mode = mode;
        this.commandLine = call.argument().filter(command -> call.runsBash()).map(BashCommandAnalysis::parse);
    }

    PermissionVerdict evaluate() {
        Permissions permissions = settings.permissions();
        for (Entry rule : permissions.rules()) {
            RuleMatch match = call.matches(rule).or(matchFileArguments(rule));
            if (match == RuleMatch.NO) {
                continue;
            }
            if (permissions.managedOnly().isPresent() && rule.source().scope() != SettingsScope.MANAGED) {
                var policy = permissions.managedOnly().get().origin();
                ignored.add(
                        new OverriddenRule(rule, "Ignored: allowManagedPermissionRulesOnly is set at " + policy + "."));
            } else if (rule.needsTrust() && !call.project().isTrusted()) {
                ignored.add(new OverriddenRule(rule, "Ignored until the trust dialog is accepted in this directory."));
            } else {
                candidates.put(rule, match);
            }
        }
        for (Behavior behavior : Behavior.values()) {
            Optional<Entry> certain = findFirstRule(behavior, RuleMatch.YES);
            if (certain.isPresent()
                    && behavior == Behavior.ALLOW
                    && findUncertaintyReason().isEmpty()
                    && findUnallowedCommand().isPresent()) {
                return createVerdict(
                        Outcome.NO_RULE,
                        Optional.empty(),
                        "Each command is decided alone, and no rule matches `"
                                + findUnallowedCommand().get().program() + "`. " + describeModeDefault());
            }
            if (certain.isPresent()) {
                return createVerdictForRule(certain.get());
            }
            Optional<Entry> possible = findFirstRule(behavior, RuleMatch.MAYBE);
            if (possible.isPresent()) {
                return createUnknownVerdict(findUncertaintyReason()
                        .orElse("only Claude Code can determine whether `"
                                + possible.get().rule() + "` matches"));
            }
        }
        return commandLine
                .filter(parsed -> !parsed.isSimple())
                .flatMap(parsed -> findUncertaintyReason())
                .map(this::createUnknownVerdict)
                .orElseGet(() ->
                        createVerdict(Outcome.NO_RULE, Optional.empty(), "No rule matches. " + describeModeDefault()));
    }

    /**
     * Returns the first command of a compound command line that no allow rule matches. The line is allowed only if each
     * of its commands is.
     */
    private Optional<ShellCommand> findUnallowedCommand() {
        return commandLine
                .filter(parsed -> !parsed.isSimple())
                .flatMap(parsed -> parsed.commands().stream()
                        .filter(command -> candidates.keySet().stream()
                                .noneMatch(entry -> entry.behavior() == Behavior.ALLOW
                                        && parsed.matchCommand(command, entry.rule(), false) == RuleMatch.YES))
                        .findFirst());
    }

    private Optional<Entry> findFirstRule(Behavior behavior, RuleMatch match) {
        // A rule without content takes precedence, since it removes the tool from the model's tool list.
        return candidates.keySet().stream()
                .filter(rule -> rule.behavior() == behavior && candidates.get(rule) == match)
                .reduce((a, b) ->
                        a.rule().content().isPresent() && b.rule().content().isEmpty() ? b : a);
    }

    private PermissionVerdict createVerdictForRule(Entry rule) {
        String matches = "The " + rule.behavior().label() + " rule `" + rule.rule() + "` matches";
        Optional<Entry> decidingRule = Optional.of(rule);
        return switch (rule.behavior()) {
            case DENY -> {
                String removed = rule.rule().content().isEmpty() ? ", so the model is not even offered the tool." : ".";
                yield createVerdict(Outcome.DENY, decidingRule, matches + removed);
            }
            case ASK ->
                mode.equals("dontAsk")
                        ? createVerdict(
                                Outcome.DENY,
                                decidingRule,
                                matches + ", and the mode dontAsk refuses instead of asking.")
                        : createVerdict(Outcome.ASK, decidingRule, matches + ". A headless session refuses.");
            case ALLOW ->
                findUncertaintyReason()
                        .filter(reason -> rule.rule().content().isPresent()
                                || commandLine.isEmpty()
                                || !commandLine.get().isSimple())
                        .or(this::findAllowOverrideReason)
                        .map(this::createUnknownVerdict)
                        .orElseGet(() -> createVerdict(
                                Outcome.ALLOW, decidingRule, matches + ", and no deny or ask rule does."));
        };
    }

    /** Returns the reason why the result cannot be predicted for this call, if there is one. */
    private Optional<String> findUncertaintyReason() {
        if (call.argument().isEmpty() && candidates.containsValue(RuleMatch.MAYBE)) {
            return Optional.of("it depends on the tool's input, which was not given");
        }
        return commandLine.filter(parsed -> !parsed.isSimple()).flatMap(parsed -> {
            if (!parsed.plain()) {
                return Optional.of(
                        "this command has substitutions, redirections or wrappers, for which Claude Code has built-in checks");
            }
            return parsed.commands().stream()
                    .filter(command -> command.program().matches("cd|pushd|popd"))
                    .findFirst()
                    .map(_ -> "Claude Code has built-in checks for a compound command that changes the directory");
        });
    }

    /** Returns the reason why Claude Code may not apply a matching allow rule, if there is one. */
    private Optional<String> findAllowOverrideReason() {
        if (mode.equals("auto") || (mode.equals("plan") && !ToolCallMatcher.READ_TOOLS.contains(call.tool()))) {
            return Optional.of("an allow rule matches, but the mode " + mode + " ignores some allow rules");
        }
        if (ToolCallMatcher.EDIT_TOOLS.contains(call.tool()) && isProtected(call)) {
            return Optional.of(
                    "an allow rule matches, but Claude Code has built-in protection for configuration files");
        }
        if (commandLine.stream()
                .flatMap(parsed -> parsed.commands().stream())
                .map(ShellCommand::toString)
                .anyMatch(GUARDED_COMMAND.asMatchPredicate())) {
            return Optional.of("an allow rule matches, but Claude Code has built-in safety checks for this command");
        }
        return streamFileArguments()
                .filter(file -> isProtected(file) || !isInsideProject(file))
                .findFirst()
                .map(file -> "an allow rule matches, but Claude Code also checks the files that a command names, and"
                        + " one is protected or outside the project");
    }

    /**
     * Returns {@code MAYBE} if {@code rule} is a deny or ask rule for a path that a file command, such as {@code cat}
     * or {@code rm}, may access; otherwise {@code NO}.
     */
    private RuleMatch matchFileArguments(Entry rule) {
        boolean guards = rule.behavior() != Behavior.ALLOW
                && rule.rule().tool().matches("Read|Edit")
                && rule.rule().content().isPresent()
                && streamFileArguments()
                        .anyMatch(file ->
                                file.with(rule.rule().tool(), file.argument().orElse(""))
                                                        .matches(rule)
                                                != RuleMatch.NO
                                        || file.argument().orElse("").contains("*"));
        return guards ? RuleMatch.MAYBE : RuleMatch.NO;
    }

    private Stream<ToolCallMatcher> streamFileArguments() {
        return commandLine.stream()
                .flatMap(parsed -> parsed.commands().stream())
                .filter(command -> FILE_COMMAND.matcher(command.program()).matches())
                .flatMap(command -> command.words().stream().skip(1))
                .map(ShellWord::text)
                .filter(word -> !word.startsWith("-"))
                .map(word -> call.with("Edit", word));
    }

    private boolean isProtected(ToolCallMatcher file) {
        Path root = call.project().root();
        return file.resolvePath()
                .map(path -> path.startsWith(root) ? root.relativize(path) : path)
                .filter(path ->
                        PROTECTED.matcher(path.toString().replace('\\', '/')).find())
                .isPresent();
    }

    private boolean isInsideProject(ToolCallMatcher file) {
        Path root = SymbolicLinks.resolveQuietly(call.project().root());
        return !file.argument().orElse("").startsWith("~")
                && file.resolvePath()
                        .filter(path -> SymbolicLinks.resolveQuietly(path).startsWith(root))
                        .isPresent();
    }

    /** Describes what the permission mode does with a call that no rule matches. */
    private String describeModeDefault() {
        String usual = "reading inside the working directories and read-only commands run unasked";
        return switch (mode) {
            case "bypassPermissions" -> "In the mode bypassPermissions it runs unasked.";
            case "auto" -> "In the mode auto a classifier decides.";
            case "dontAsk" -> "In the mode dontAsk, " + usual + "; all else is refused.";
            case "plan" -> "In the mode plan, " + usual + "; changes wait for the plan's approval.";
            case "acceptEdits" -> "In the mode acceptEdits, edits and " + usual + "; for all else the user is asked.";
            default -> "In the default mode, " + usual + "; for all else the user is asked.";
        };
    }

    private PermissionVerdict createUnknownVerdict(String reason) {
        return createVerdict(Outcome.UNKNOWN, Optional.empty(), "Cannot know: " + reason + ".");
    }

    private PermissionVerdict createVerdict(Outcome outcome, Optional<Entry> decidingRule, String reason) {
        List<OverriddenRule> others = new ArrayList<>();
        candidates.forEach((rule, match) -> {
            if (!decidingRule.equals(Optional.of(rule))) {
                others.add(new OverriddenRule(rule, describeMatch(rule, match, decidingRule)));
            }
        });
        others.addAll(ignored);
        return new PermissionVerdict(outcome, decidingRule, reason, List.copyOf(others));
    }

    private String describeMatch(Entry rule, RuleMatch match, Optional<Entry> decidingRule) {
        if (match == RuleMatch.MAYBE) {
            return "May match.";
        }
        if (decidingRule.isPresent() && decidingRule.get().behavior() != rule.behavior()) {
            return "Matches, but " + decidingRule.get().behavior().label() + " rules come first.";
        }
        return commandLine.filter(parsed -> parsed.commands().size() > 1).isPresent() ? "Matches a part." : "Matches.";
    }
}
