package dev.hookbeans.harness.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts the literals that every match of a valid Java regular expression must contain. */
final class RegexLiterals {

    /**
     * Unsupported syntax: flags that change a literal's meaning, escapes with arguments, a class that starts with
     * {@code ]}, and supplementary characters.
     */
    private static final Pattern UNSUPPORTED_SYNTAX =
            Pattern.compile("\\(\\?[a-zA-Z-]*[ix][a-zA-Z-]*[:)]|\\\\[\\dckNpPQux]|\\[\\^?]|[\\x{10000}-\\x{10FFFF}]");

    private static final Pattern GROUP_OPENING = Pattern.compile("\\?(<?[=!]|<\\w+>|>|[a-zA-Z-]*:?)");
    private static final Pattern QUANTIFIER = Pattern.compile("([?*+]|\\{\\d+(,\\d*)?})[?+]?");

    private final String regex;
    private int index;

    private RegexLiterals(String regex) {
        this.regex = regex;
    }

    static LiteralPrefilter extractPrefilter(String regex) {
        return UNSUPPORTED_SYNTAX.matcher(regex.replace("\\[", "")).find()
                ? LiteralPrefilter.ACCEPT_ALL
                : new RegexLiterals(regex).parseAlternatives("");
    }

    /** Prepends the literal before a group to each branch, because {@code @Async} is much rarer than {@code Async}. */
    private LiteralPrefilter parseAlternatives(String prefix) {
        List<LiteralPrefilter> branches = new ArrayList<>(List.of(parseSequence(prefix)));
        while (index < regex.length() && regex.charAt(index++) == '|') {
            branches.add(parseSequence(prefix));
        }
        return LiteralPrefilter.anyOf(branches);
    }

    private LiteralPrefilter parseSequence(String prefix) {
        List<LiteralPrefilter> parts = new ArrayList<>();
        StringBuilder currentLiteral = new StringBuilder(prefix);
        while (index < regex.length() && regex.charAt(index) != '|' && regex.charAt(index) != ')') {
            char c = regex.charAt(index++);
            LiteralPrefilter group = LiteralPrefilter.ACCEPT_ALL;
            // A space may be a blanked comment, so it ends the literal.
            boolean literal = "([.^$ ".indexOf(c) < 0;
            switch (c) {
                case '\\' -> {
                    c = regex.charAt(index++);
                    literal = c != ' ' && !Character.isLetter(c);
                }
                case '[' -> skipCharacterClass();
                case '(' -> {
                    String opening = consumeToken(GROUP_OPENING);
                    LiteralPrefilter inner = parseAlternatives(currentLiteral.toString());
                    group = opening.endsWith("=") || opening.endsWith("!") ? LiteralPrefilter.ACCEPT_ALL : inner;
                }
                default -> {}
            }
            String quantifier = consumeToken(QUANTIFIER);
            if (literal && quantifier.isEmpty()) {
                currentLiteral.append(c);
            } else {
                parts.add(LiteralPrefilter.literal(currentLiteral.toString()));
                currentLiteral.setLength(0);
                parts.add(quantifier.isEmpty() || quantifier.startsWith("+") ? group : LiteralPrefilter.ACCEPT_ALL);
            }
        }
        parts.add(LiteralPrefilter.literal(currentLiteral.toString()));
        return LiteralPrefilter.allOf(parts);
    }

    private void skipCharacterClass() {
        int depth = 1;
        while (depth > 0) {
            char c = regex.charAt(index++);
            index += c == '\\' ? 1 : 0;
            depth += c == '[' ? 1 : c == ']' ? -1 : 0;
        }
    }

    private String consumeToken(Pattern token) {
        if (index == regex.length() || "?*+{".indexOf(regex.charAt(index)) < 0) {
            return "";
        }
        Matcher matcher = token.matcher(regex).region(index, regex.length());
        if (!matcher.lookingAt()) {
            return "";
        }
        index = matcher.end();
        return matcher.group();
    }
}
