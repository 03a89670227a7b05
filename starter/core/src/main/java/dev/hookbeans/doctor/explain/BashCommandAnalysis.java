package dev.hookbeans.doctor.explain;

import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A Bash command line, divided into the commands that Claude Code tests against rules.
 *
 * @param commands the commands of the line, with those in substitutions and behind the wrappers that Claude Code removes
 * @param plain whether the line is only literal commands, joined by {@code &&}, {@code ||}, {@code ;}, {@code |} or newlines
 */
record BashCommandAnalysis(ShellScript script, List<ShellCommand> commands, boolean plain) {

    private static final Set<String> REMOVED_WRAPPERS = Set.of("timeout", "nice", "nohup", "stdbuf");
    private static final Pattern SEPARATOR = Pattern.compile("[ \\t]*+(?:&&|\\|\\|?|[;\\n])?\\s*+");
    private static final Pattern EXPANSION = Pattern.compile("[$`{\\\\!]");

    static BashCommandAnalysis parse(String line) {
        ShellScript script = ShellScript.parse(line);
        Set<ShellCommand> wrappers = script.commands().stream()
                .flatMap(command -> command.wrapper().stream())
                .collect(Collectors.toSet());
        List<ShellCommand> commands = script.commands().stream()
                .filter(command -> !command.words().isEmpty() && isVisibleToClient(command))
                .filter(command -> !wrappers.contains(command) || !REMOVED_WRAPPERS.contains(command.program()))
                .toList();
        return new BashCommandAnalysis(script, commands, wrappers.isEmpty() && !commands.isEmpty() && isPlain(script));
    }

    private static boolean isVisibleToClient(ShellCommand command) {
        return command.wrapper()
                .map(wrapper -> REMOVED_WRAPPERS.contains(wrapper.program()) && isVisibleToClient(wrapper))
                .orElse(true);
    }

    private static boolean isPlain(ShellScript script) {
        int index = 0;
        for (ShellCommand command : script.commands()) {
            if (command.range().start() < index
                    || !SEPARATOR
                            .matcher(script.source())
                            .region(index, command.range().start())
                            .matches()
                    || !command.assignments().isEmpty()
                    || !command.redirections().isEmpty()
                    || !isLiteral(command, script)) {
                return false;
            }
            index = command.range().end();
        }
        return script.problem().isEmpty()
                && SEPARATOR.matcher(script.source().substring(index)).matches();
    }

    private static boolean isLiteral(ShellCommand command, ShellScript script) {
        return command.words().stream()
                .map(word -> word.range().extractFrom(script.source()))
                .allMatch(sourceText -> sourceText.matches("'[^']*+'")
                        || !EXPANSION.matcher(sourceText).find());
    }

    boolean isSimple() {
        return plain && commands.size() == 1;
    }

    /** Whether any command matches a rule. With {@code byBaseName} set, a program also matches without its directory. */
    RuleMatch matchAnyCommand(PermissionRule rule, boolean byBaseName) {
        String pattern = rule.content().orElse("");
        RuleMatch match = commands.stream()
                .map(command -> matchCommand(command, rule, byBaseName))
                .reduce(RuleMatch.NO, RuleMatch::or);
        if (match == RuleMatch.YES && (script.problem().isPresent() || pattern.contains("\\*"))) {
            return RuleMatch.MAYBE;
        }
        return plain && !pattern.matches("(?s).*[;&|\\\\].*") ? match : match.or(RuleMatch.MAYBE);
    }

    RuleMatch matchCommand(ShellCommand command, PermissionRule rule, boolean byBaseName) {
        String sourceText = command.words().stream()
                .map(word -> word.range().extractFrom(script.source()))
                .collect(Collectors.joining(" "));
        String unquoted = command.toString();
        RuleMatch match = RuleMatch.of(rule.matchesCommand(sourceText), rule.matchesCommand(unquoted));
        ShellWord program = command.words().getFirst();
        int nameIndex = program.text().lastIndexOf('/') + 1;
        if (byBaseName && nameIndex > 0 && !program.isDynamic()) {
            match = match.or(RuleMatch.of(rule.matchesCommand(unquoted.substring(nameIndex))));
        }
        return match;
    }
}
