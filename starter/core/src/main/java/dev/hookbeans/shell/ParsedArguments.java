package dev.hookbeans.shell;

import dev.hookbeans.shell.ProgramGrammar.Arity;
import dev.hookbeans.shell.ProgramGrammar.OptionGrammar;
import dev.hookbeans.shell.ProgramGrammar.Role;
import dev.hookbeans.shell.ProgramGrammar.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command's words, classified by the program's grammar into subcommands, options and operands. */
final class ParsedArguments {

    /** A parsed option, with its role in the program's grammar. */
    record Option(ShellOption option, Role role) {}

    /** The maximum length of a bundle of short options. A longer word is not split into one object per character. */
    private static final int BUNDLE_CHARS = 32;

    final String program;
    final List<String> subcommands = new ArrayList<>(0);
    final List<Option> options = new ArrayList<>(0);
    final List<ShellWord> operands = new ArrayList<>(0);

    /** The grammar of the innermost subcommand. */
    ProgramGrammar grammar;

    /** The number of operands before {@code --}, or -1 without one. */
    int separatorIndex = -1;

    private final List<ShellWord> words;
    private final List<ProgramGrammar> grammars = new ArrayList<>(1);
    private int index = 1;
    private boolean optionsEnded;

    ParsedArguments(List<ShellWord> words, ShellScript.Dialect dialect) {
        this.words = words;
        String[] path = (words.isEmpty() ? "" : normalizeProgram(words.getFirst(), dialect)).split(" ", 2);
        boolean implied = path.length == 2 && ProgramGrammar.find(path[0]).hasTrait(Trait.SUBCOMMANDS);
        this.program = implied ? path[0] : String.join(" ", path);
        this.grammar = ProgramGrammar.find(program);
        grammars.add(grammar);
        if (implied) {
            enterSubcommand(path[1]);
        }
        while (index < words.size()) {
            parseWord(words.get(index++));
        }
    }

    boolean hasOptionWithRole(Role role) {
        for (Option option : options) {
            if (option.role == role) {
                return true;
            }
        }
        return false;
    }

    List<ShellWord> findValues(Role role) {
        List<ShellWord> values = new ArrayList<>(0);
        for (Option option : options) {
            if (option.role == role && option.option.value().isPresent()) {
                values.add(option.option.value().get());
            }
        }
        return values;
    }

    /** Returns the operands without the leading pattern, mode or host, unless an option supplied that. */
    List<ShellWord> getMainOperands() {
        int skipped =
                hasOptionWithRole(Role.PATTERN) || hasOptionWithRole(Role.PATTERN_FILE) || hasOptionWithRole(Role.CODE)
                        ? 0
                        : grammar.skippedOperands;
        return operands.subList(Math.min(skipped, operands.size()), operands.size());
    }

    private static String normalizeProgram(ShellWord word, ShellScript.Dialect dialect) {
        String path = word.encoded;
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        if (name.indexOf(ShellWord.MARKER) >= 0) {
            return findLocatedProgram(word, dialect);
        }
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (lowerCase.endsWith(".exe") || lowerCase.endsWith(".cmd") || lowerCase.endsWith(".bat")) {
            name = lowerCase.substring(0, lowerCase.length() - ".exe".length());
        } else if (dialect == ShellScript.Dialect.POWERSHELL) {
            String cmdlet = ProgramGrammar.resolveAlias("powershell " + lowerCase);
            name = cmdlet.startsWith("powershell ") ? lowerCase : cmdlet;
        }
        return name.startsWith("python") && name.matches("python[\\d.]+")
                ? "python"
                : ProgramGrammar.resolveAlias(name);
    }

    /** Returns the name in {@code $(which NAME)} or {@code $(command -v NAME)}, or else the empty string. */
    private static String findLocatedProgram(ShellWord word, ShellScript.Dialect dialect) {
        if (word.producers().size() == 1
                && word.literalPrefix().isEmpty()
                && word.literalSuffix().isEmpty()) {
            ShellCommand lookup = word.producers().getFirst();
            if (lookup.operands().size() == 1
                    && (lookup.matches("which") || (lookup.matches("command") && lookup.hasOption("-v")))) {
                return normalizeProgram(lookup.operands().getFirst(), dialect);
            }
        }
        return "";
    }

    private void parseWord(ShellWord word) {
        String text = word.encoded;
        if (!optionsEnded && text.equals("--")) {
            optionsEnded = true;
            separatorIndex = operands.size();
        } else if (!optionsEnded
                && text.length() > 1
                && (text.startsWith("-") || (text.startsWith("+") && grammar.hasTrait(Trait.SHELL)))) {
            parseOption(word);
        } else if (index == 2 && grammar.hasTrait(Trait.BUNDLED_FIRST) && !word.isDynamic()) {
            parseOption(word.withEncoded("-" + text));
        } else if (grammar.hasTrait(Trait.SUBCOMMANDS) && operands.isEmpty() && !word.isDynamic()) {
            enterSubcommand(text);
        } else {
            operands.add(word);
            optionsEnded |= (grammar.hasTrait(Trait.OPTIONS_FIRST)
                            || grammar.hasTrait(Trait.RUNS)
                            || grammar.hasTrait(Trait.JOINS))
                    && operands.size() > grammar.skippedOperands;
        }
    }

    private void enterSubcommand(String name) {
        subcommands.add(name);
        String path = program + " " + String.join(" ", subcommands);
        String resolved = ProgramGrammar.resolveAlias(path);
        if (!resolved.equals(path)) {
            subcommands.clear();
            subcommands.addAll(List.of(resolved.substring(program.length() + 1).split(" ", -1)));
        }
        grammar = ProgramGrammar.find(resolved);
        grammars.addFirst(grammar);
    }

    private void parseOption(ShellWord word) {
        String text = word.encoded;
        int equalsIndex = text.indexOf(grammar.hasTrait(Trait.IGNORE_CASE) && !text.startsWith("--") ? ':' : '=');
        String name = equalsIndex < 0 ? text : text.substring(0, equalsIndex);
        boolean doubleDash = text.startsWith("--");
        OptionGrammar option = name.length() > 2 || equalsIndex < 0 ? findOption(name) : null;
        if (option == null
                && (doubleDash || grammar.hasTrait(Trait.IGNORE_CASE))
                && hasOwnOrInheritedTrait(Trait.ABBREVIATIONS)) {
            option = grammar.completeOption(name);
        }
        OptionGrammar first = findOption(text.substring(0, 2));
        boolean attached = first != null && first.arity() != Arity.NONE;
        if (option != null
                || doubleDash
                || (!attached && (hasOwnOrInheritedTrait(Trait.SINGLE_DASH) || name.length() > BUNDLE_CHARS))) {
            addOption(word.withEncoded(name).text(), option, equalsIndex < 0 ? null : word.dropPrefix(equalsIndex + 1));
        } else {
            parseBundle(word);
        }
    }

    private void parseBundle(ShellWord word) {
        String text = word.encoded;
        for (int position = 1; position < text.length() && text.charAt(position) != ShellWord.MARKER; position++) {
            String name = new String(new char[] {text.charAt(0), text.charAt(position)});
            OptionGrammar option = findOption(name);
            boolean equalsFollows = text.startsWith("=", position + 1);
            if ((equalsFollows || (option != null && option.arity() != Arity.NONE)) && position + 1 < text.length()) {
                addOption(name, option, word.dropPrefix(position + (equalsFollows ? 2 : 1)));
                return;
            }
            addOption(name, option, null);
        }
    }

    private void addOption(String name, @Nullable OptionGrammar option, @Nullable ShellWord attachedValue) {
        ShellWord value = attachedValue;
        if (value == null && option != null && option.arity() == Arity.REQUIRED && index < words.size()) {
            value = words.get(index++);
        }
        Role role = option == null ? Role.VALUE : option.role();
        options.add(new Option(
                new ShellOption(option == null ? List.of(name) : option.names(), Optional.ofNullable(value)), role));
        if (role == Role.OPERAND && value != null) {
            operands.add(value);
        } else if (role == Role.LAST) {
            optionsEnded = true;
        } else if (role == Role.COMMAND && program.equals("find")) {
            // The command's own options are not find's.
            index = WrapperResolver.findActionEnd(words, index) + 1;
        }
    }

    private @Nullable OptionGrammar findOption(String name) {
        for (ProgramGrammar level : grammars) {
            OptionGrammar option = level.findOption(name);
            // Where the program's own options must come first, as git's do, a subcommand does not inherit them.
            if (option != null && (level.equals(grammar) || !level.hasTrait(Trait.OPTIONS_FIRST))) {
                return option;
            }
        }
        return null;
    }

    private boolean hasOwnOrInheritedTrait(Trait trait) {
        return grammar.hasTrait(trait) || grammars.getLast().hasTrait(trait);
    }
}
