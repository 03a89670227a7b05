package dev.hookbeans.shell;

import dev.hookbeans.shell.Syntax.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Expands one word as bash does, as far as values are known, and evaluates the substitutions in it. */
final class WordExpander {

    /**
     * The maximum length of a value to which a pattern operator is applied. These are quadratic or worse, so a longer
     * value yields a dynamic word.
     */
    private static final int PATTERN_OPERAND_CHARS = 512;

    private final ScriptEvaluator evaluator;
    private final Variables variables;
    private final Budget budget;
    private final SourceRange range;
    private final boolean splitting;
    private final FieldList fields;

    private WordExpander(ScriptEvaluator evaluator, SourceRange range, boolean splitting) {
        this.evaluator = evaluator;
        this.variables = evaluator.variables;
        this.budget = evaluator.budget;
        this.range = range;
        this.splitting = splitting;
        this.fields = new FieldList(range, budget);
    }

    /** Expands arguments, each to any number of fields. */
    static List<ShellWord> expandFields(List<Word> words, ScriptEvaluator evaluator) {
        List<ShellWord> results = new ArrayList<>(words.size());
        for (Word word : words) {
            for (List<Part> parts :
                    hasBrace(word) ? BraceExpander.expand(word.parts(), evaluator.budget) : List.of(word.parts())) {
                WordExpander expander = new WordExpander(evaluator, word.range(), true);
                expander.appendParts(parts, false);
                results.addAll(expander.fields.build());
            }
        }
        return results;
    }

    /** Expands a word without brace expansion, field splitting or globbing, as the value of an assignment. */
    static ShellWord expandScalar(Word word, ScriptEvaluator evaluator) {
        WordExpander expander = new WordExpander(evaluator, word.range(), false);
        expander.fields.appendQuoted("");
        expander.appendParts(word.parts(), false);
        return expander.fields.build().getFirst();
    }

    private static boolean hasBrace(Word word) {
        for (Part part : word.parts()) {
            if (part instanceof Literal literal
                    && !literal.quoted()
                    && literal.text().indexOf('{') >= 0) {
                return true;
            }
        }
        return false;
    }

    /**
     * Expands and appends {@code parts}. If {@code operand} is set, they form a default value, in which even literal
     * text is split.
     */
    private void appendParts(List<Part> parts, boolean operand) {
        budget.enterLevel();
        for (int index = 0; index < parts.size(); index++) {
            budget.spendSteps(1);
            switch (parts.get(index)) {
                case Literal(String text, boolean quoted) when quoted -> fields.appendQuoted(text);
                case Literal(String text, boolean _) -> {
                    String rest = index == 0 ? expandTilde(text, parts.size() == 1) : text;
                    if (operand) {
                        appendValue(new ShellWord(rest, range), false);
                    } else if (splitting) {
                        fields.appendUnquoted(rest);
                    } else {
                        fields.appendQuoted(rest);
                    }
                }
                case Parameter parameter -> appendParameter(parameter);
                case Substitution substitution ->
                    appendValue(evaluator.evaluateSubstitution(substitution, range), substitution.quoted());
                case Arithmetic arithmetic -> {
                    evaluator.forgetArithmeticTargets(expandOperand(arithmetic.parts()).encoded);
                    fields.appendQuoted(ShellWord.encodeUnknown(arithmetic.written()));
                }
            }
        }
        budget.exitLevel();
    }

    /** Appends the expansion of a tilde at the start of {@code text} or after {@code name=}, and returns the rest. */
    private String expandTilde(String text, boolean wholeWord) {
        int tildeIndex = 0;
        while (tildeIndex < text.length() && BashWordParser.isNameCharacter(text.charAt(tildeIndex))) {
            tildeIndex++;
        }
        tildeIndex = splitting && tildeIndex > 0 && text.startsWith("=~", tildeIndex) ? tildeIndex + 1 : 0;
        if (!text.startsWith("~", tildeIndex)) {
            return text;
        }
        int slashIndex = text.indexOf('/', tildeIndex);
        if (slashIndex < 0 && !wholeWord) {
            return text;
        }
        String prefix = text.substring(tildeIndex, slashIndex < 0 ? text.length() : slashIndex);
        List<ShellWord> value = switch (prefix) {
            case "~" -> variables.get("HOME");
            case "~+" -> variables.get("PWD");
            default -> null;
        };
        fields.addFlags(prefix.equals("~") ? ShellWord.HOME_RELATIVE : 0);
        fields.appendQuoted(text.substring(0, tildeIndex));
        fields.appendQuoted(
                value == null || value.isEmpty() ? ShellWord.encodeUnknown(prefix) : value.getFirst().encoded);
        return text.substring(tildeIndex + prefix.length());
    }

    private void appendParameter(Parameter parameter) {
        String name = parameter.name();
        String subscript = parameter.subscript().isEmpty() ? "" : expandOperand(parameter.subscript()).encoded;
        String selector = name.equals("@") || name.equals("*") ? name : subscript;
        boolean all = selector.equals("@") || selector.equals("*");
        List<ShellWord> values = lookUp(name, subscript, all);
        if (name.equals("HOME") && fields.isAtFieldStart()) {
            fields.addFlags(ShellWord.HOME_RELATIVE);
        }
        String operator = parameter.operator();
        switch (operator) {
            case "" -> {}
            case "-", ":-", "=", ":=", "+", ":+", "?", ":?" -> {
                Boolean present = isPresent(values, operator.startsWith(":"));
                if (present == null) {
                    evaluator.evaluateOptional(() -> expandOperand(parameter.operand()));
                    if (operator.endsWith("=")) {
                        variables.set(name, null);
                    }
                    values = operator.endsWith("?") ? values : null;
                } else if (operator.endsWith("=") && !present) {
                    values = List.of(expandOperand(parameter.operand()));
                    variables.set(name, subscript.isEmpty() ? values : null);
                } else if (present == operator.endsWith("+")) {
                    appendValue(new ShellWord("", range), parameter.quoted());
                    appendParts(parameter.operand(), true);
                    return;
                }
            }
            default -> values = applyOperator(parameter, values, all);
        }
        if (values == null) {
            appendValue(new ShellWord(ShellWord.encodeUnknown(parameter.written()), range), parameter.quoted());
        } else {
            appendValues(values, selector, parameter.quoted());
        }
    }

    private void appendValues(List<ShellWord> values, String selector, boolean quoted) {
        if (quoted && !selector.equals("@")) {
            fields.appendQuoted("");
        }
        for (int index = 0; index < values.size(); index++) {
            if (index > 0 && splitting && (!quoted || selector.equals("@"))) {
                fields.endField();
            } else if (index > 0) {
                String separators = selector.equals("*") ? findSeparators() : " ";
                fields.appendQuoted(
                        separators == null
                                ? ShellWord.encodeUnknown("$IFS")
                                : separators.substring(0, Math.min(1, separators.length())));
            }
            appendValue(values.get(index), quoted);
        }
    }

    private void appendValue(ShellWord value, boolean quoted) {
        fields.inheritOrigin(value);
        if (quoted || !splitting) {
            fields.appendQuoted(value.encoded);
            return;
        }
        String separators = findSeparators();
        fields.appendSplit(
                separators == null ? ShellWord.encodeUnknown(value.encoded) : value.encoded,
                separators == null ? "" : separators);
    }

    private @Nullable String findSeparators() {
        List<ShellWord> value = variables.get("IFS");
        return value == null
                ? null
                : value.isEmpty() ? " \t\n" : value.getFirst().value().orElse(null);
    }

    private @Nullable List<ShellWord> lookUp(String name, String subscript, boolean all) {
        int position = parseIndex(name);
        List<ShellWord> elements =
                variables.get(position > 0 || name.equals("*") || name.equals("#") ? Variables.POSITIONAL : name);
        if (elements == null || all) {
            return elements;
        }
        int index = name.equals("#")
                ? elements.size()
                : position > 0 ? position - 1 : subscript.isEmpty() ? 0 : parseIndex(subscript);
        if (index < 0) {
            return null;
        }
        // An element that may expand to several words makes the indexes after it unknown.
        budget.spendSteps(Math.min(index, elements.size()));
        for (ShellWord earlier : elements.subList(0, Math.min(index, elements.size()))) {
            if (earlier.isGlob() || (earlier.hasUnquotedExpansion() && earlier.isDynamic())) {
                return null;
            }
        }
        if (name.equals("#")) {
            return List.of(new ShellWord(String.valueOf(index), range));
        }
        return index < elements.size() ? List.of(elements.get(index)) : List.of();
    }

    /** Returns the value of a small decimal number, or else -1. */
    static int parseIndex(String text) {
        boolean decimal =
                !text.isEmpty() && text.length() < 9 && text.chars().allMatch(digit -> digit >= '0' && digit <= '9');
        return decimal ? Integer.parseInt(text) : -1;
    }

    private static @Nullable Boolean isPresent(@Nullable List<ShellWord> values, boolean requiresText) {
        if (values == null) {
            return null;
        }
        if (values.size() != 1 || !requiresText) {
            return !values.isEmpty();
        }
        ShellWord value = values.getFirst();
        boolean hasText = value.isGlob()
                || !value.literalPrefix().isEmpty()
                || !value.literalSuffix().isEmpty();
        return (hasText || !value.isDynamic()) ? hasText : null;
    }

    private @Nullable List<ShellWord> applyOperator(
            Parameter parameter, @Nullable List<ShellWord> values, boolean all) {
        ShellWord operand = expandOperand(parameter.operand());
        if (values == null || all || operand.isDynamic()) {
            return null;
        }
        ShellWord value = values.isEmpty() ? new ShellWord("", range) : values.getFirst();
        String text = value.encoded;
        String pattern = operand.encoded;
        boolean plain =
                parameter.operand().stream().allMatch(part -> part instanceof Literal literal && !literal.quoted());
        if (value.isDynamic()
                || value.isGlob()
                || Math.max(text.length(), pattern.length()) > PATTERN_OPERAND_CHARS
                || pattern.contains("[:")
                || pattern.contains("(")
                || (!plain && GlobMatcher.findWildcard(pattern) >= 0)) {
            return null;
        }
        budget.spendSteps((long) text.length() * text.length() * pattern.length() / 8);
        String result = switch (parameter.operator()) {
            case "length" -> String.valueOf(text.codePointCount(0, text.length()));
            case "#", "##", "%", "%%" -> removeAffix(text, pattern, parameter.operator());
            case "/", "//" ->
                plain ? replaceText(text, pattern, parameter.operator().length() == 2) : null;
            case "^^" -> pattern.isEmpty() ? text.toUpperCase(Locale.ROOT) : null;
            case ",," -> pattern.isEmpty() ? text.toLowerCase(Locale.ROOT) : null;
            default -> null;
        };
        return result == null ? null : List.of(new ShellWord(result, range));
    }

    private static String removeAffix(String text, String pattern, String operator) {
        boolean prefix = operator.startsWith("#");
        for (int step = 0; step <= text.length(); step++) {
            int length = operator.length() == 2 ? text.length() - step : step;
            int cut = prefix ? length : text.length() - length;
            if (GlobMatcher.matches(pattern, prefix ? text.substring(0, cut) : text.substring(cut))) {
                return prefix ? text.substring(cut) : text.substring(0, cut);
            }
        }
        return text;
    }

    private static @Nullable String replaceText(String text, String operand, boolean everywhere) {
        String[] halves = operand.split("/", 2);
        String target = halves[0];
        String replacement = halves.length == 2 ? halves[1] : "";
        if (target.isEmpty()
                || "#%".indexOf(target.charAt(0)) >= 0
                || GlobMatcher.findWildcard(target) >= 0
                || replacement.contains("&")) {
            return null;
        }
        int index = text.indexOf(target);
        return everywhere || index < 0
                ? text.replace(target, replacement)
                : text.substring(0, index) + replacement + text.substring(index + target.length());
    }

    private ShellWord expandOperand(List<Part> parts) {
        return expandScalar(new Word(parts, range), evaluator);
    }

    /** Joins words with spaces, as {@code eval}, {@code ssh} and {@code echo} do. */
    static ShellWord joinWords(List<ShellWord> words, SourceRange emptyRange) {
        if (words.isEmpty()) {
            return new ShellWord("", emptyRange);
        }
        return new ShellWord(
                words.stream().map(word -> word.encoded).collect(Collectors.joining(" ")),
                0,
                new SourceRange(
                        words.stream()
                                .mapToInt(word -> word.range().start())
                                .min()
                                .orElseThrow(),
                        words.stream()
                                .mapToInt(word -> word.range().end())
                                .max()
                                .orElseThrow()),
                words.stream()
                        .flatMap(word -> word.producers().stream())
                        .distinct()
                        .toList());
    }
}
