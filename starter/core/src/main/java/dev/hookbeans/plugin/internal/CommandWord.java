package dev.hookbeans.plugin.internal;

import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One word of a POSIX shell command.
 *
 * @param raw the source text, including quotes
 * @param start the word's offset in the command, or -1 if no shell parses it
 * @param text the unquoted text, in which each expandable variable is prefixed with {@link #VARIABLE_MARKER}
 * @param subjectToWordSplitting whether the word contains an unquoted variable
 */
record CommandWord(String raw, int start, String text, boolean subjectToWordSplitting) {

    /** Distinguishes an expandable variable from a quoted dollar sign. */
    static final String VARIABLE_MARKER = "\uE000";

    /** Placeholders that represent machine-specific directories while a command is parsed. */
    private static final Map<String, String> PLACEHOLDERS = Stream.of(
                    "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR", "HOME")
            .collect(Collectors.toMap(name -> name, name -> VARIABLE_MARKER + "${" + name + "}"));

    /**
     * Returns the words of each simple command that the shell starts directly. Commands run by a wrapper are excluded,
     * because they may use another host or search path.
     */
    static List<List<CommandWord>> parseCommands(String line) {
        List<ShellCommand> commands = ShellScript.parse(line, ShellScript.Dialect.BASH, null, PLACEHOLDERS)
                .commands();
        // The failure of a substitution is not the failure of the hook.
        Set<ShellCommand> substituted = commands.stream()
                .flatMap(command -> Stream.concat(command.words().stream(), command.assignments().values().stream()))
                .flatMap(word -> word.producers().stream())
                .collect(Collectors.toSet());
        return commands.stream()
                .filter(command -> !substituted.contains(command))
                .filter(command ->
                        command.wrapper().isEmpty() && !command.words().isEmpty())
                .map(command ->
                        command.words().stream().map(word -> of(word, line)).toList())
                .distinct()
                .toList();
    }

    /**
     * Creates a word for an argument that no shell parses. The pattern matches the start of each variable that Claude
     * Code expands.
     */
    static CommandWord ofLiteral(String argument, Pattern variablePattern) {
        return new CommandWord(
                argument, -1, variablePattern.matcher(argument).replaceAll(VARIABLE_MARKER + "$0"), false);
    }

    private static CommandWord of(ShellWord word, String line) {
        String text = word.text();
        if (word.isDynamic() || word.isGlob()) {
            text = word.literalPrefix()
                    + VARIABLE_MARKER
                    + text.substring(word.literalPrefix().length());
        }
        // A variable inside a substitution has its own quoting.
        boolean subjectToWordSplitting =
                word.hasUnquotedExpansion() && word.producers().isEmpty();
        return new CommandWord(word.range().extractFrom(line), word.range().start(), text, subjectToWordSplitting);
    }

    boolean referencesVariable(String variable) {
        return text.contains(VARIABLE_MARKER + "${" + variable + "}");
    }

    /** Substitutes the given directory variables. Empty if the word contains any other variable. */
    Optional<String> expandVariables(Map<String, Path> directories) {
        String expanded = text;
        for (Map.Entry<String, Path> directory : directories.entrySet()) {
            expanded = expanded.replace(
                    VARIABLE_MARKER + "${" + directory.getKey() + "}",
                    directory.getValue().toString());
        }
        return Optional.of(expanded).filter(result -> !result.contains(VARIABLE_MARKER));
    }
}
