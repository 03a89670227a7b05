package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellOption;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Matches commands by an example, such as {@code helm upgrade --kube-context=prod-*}. The pattern is parsed like any
 * command, so every spelling of its program, subcommands and options matches.
 */
public final class CommandPattern {

    private final ShellCommand pattern;

    CommandPattern(ShellCommand pattern) {
        this.pattern = pattern;
    }

    /** Parses {@code source}, and throws {@link IllegalArgumentException} unless it is one simple command. */
    public static CommandPattern parse(String source) {
        ShellScript script = ShellScript.parse(source);
        List<ShellCommand> commands = script.commands();
        if (script.problem().isPresent()
                || commands.size() != 1
                || commands.getFirst().program().isEmpty()
                || !commands.getFirst().redirections().isEmpty()
                || !commands.getFirst().assignments().isEmpty()
                || commands.getFirst().words().stream().anyMatch(ShellWord::isDynamic)) {
            throw new IllegalArgumentException(
                    "`" + source + "` must be one command, without wrappers, variables or redirections");
        }
        return new CommandPattern(commands.getFirst());
    }

    /** Returns whether {@code command} has the pattern's subcommands, its operands in order, and all its options. */
    public boolean matches(ShellCommand command) {
        return WildcardMatcher.matches(pattern.program(), command.program())
                && hasSubcommands(command)
                && hasOperands(command)
                && pattern.options().stream()
                        .allMatch(option -> hasOption(command, option) || hasProperty(command, option));
    }

    /** Like {@link #matches}, but if the pattern has operands, {@code command} must have no others. */
    public boolean matchesExactly(ShellCommand command) {
        return matches(command)
                && (pattern.operands().isEmpty()
                        || !pattern.tasks().isEmpty()
                        || command.operands().stream()
                                .allMatch(operand -> !operand.isDynamic()
                                        && !operand.text().contains("..")
                                        && pattern.operands().stream()
                                                .anyMatch(expected -> matchesWord(expected, operand))));
    }

    private boolean hasSubcommands(ShellCommand command) {
        List<String> expected = pattern.subcommands();
        List<String> actual = command.subcommands();
        return expected.size() <= actual.size()
                && IntStream.range(0, expected.size())
                        .allMatch(index -> WildcardMatcher.matches(expected.get(index), actual.get(index)));
    }

    private boolean hasOperands(ShellCommand command) {
        if (!pattern.tasks().isEmpty()) {
            return pattern.tasks().stream()
                    .allMatch(expected -> command.hasTask(expected)
                            || command.tasks().stream().anyMatch(task -> WildcardMatcher.matches(expected, task)));
        }
        List<ShellWord> expected = pattern.operands();
        int matchedCount = 0;
        // A wildcard subcommand hides its grammar, so the pattern has an operand where the command has a subcommand.
        if (!expected.isEmpty()
                && command.subcommands().size() > pattern.subcommands().size()) {
            String next = command.subcommands().get(pattern.subcommands().size());
            if (!WildcardMatcher.matches(expected.get(matchedCount++).text(), next)) {
                return false;
            }
        }
        for (ShellWord operand : command.operands()) {
            if (matchedCount < expected.size() && matchesWord(expected.get(matchedCount), operand)) {
                matchedCount++;
            }
        }
        return matchedCount == expected.size();
    }

    private static boolean hasOption(ShellCommand command, ShellOption expected) {
        List<ShellOption> options = command.options().stream()
                .filter(option -> !Collections.disjoint(option.names(), expected.names()))
                .toList();
        ShellWord value = expected.value().orElse(null);
        if (value == null) {
            return !options.isEmpty();
        }
        // Without a grammar for the program, the value in `--name value` is an operand.
        List<ShellWord> words = command.words();
        return options.stream().flatMap(option -> option.value().stream()).anyMatch(word -> matchesWord(value, word))
                || IntStream.range(1, words.size())
                        .anyMatch(index ->
                                expected.names().contains(words.get(index - 1).text())
                                        && matchesWord(value, words.get(index)));
    }

    /** Compares a property by its value, because {@code -Dname} and {@code -Dname=true} are equivalent. */
    private boolean hasProperty(ShellCommand command, ShellOption option) {
        String name = option.value().map(value -> value.text().split("=", 2)[0]).orElse("");
        ShellWord expected = pattern.properties().get(name);
        ShellWord actual = expected == null ? null : command.properties().get(name);
        return expected != null && actual != null && matchesWord(expected, actual);
    }

    private static boolean matchesWord(ShellWord expected, ShellWord actual) {
        return WildcardMatcher.matches(expected.text(), actual.text());
    }

    @Override
    public String toString() {
        return pattern.toString();
    }
}
