package dev.hookbeans.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Compiles a JavaScript regular expression without flags, the dialect of hook matchers and pattern packs. */
public final class JavaScriptRegex {

    private static final String ESCAPE = "\\\\(?:c[A-Za-z]|x\\p{XDigit}{2}|u\\p{XDigit}{4}|k<\\w+>|.)";
    private static final Pattern TOKEN = Pattern.compile(
            ESCAPE + "|\\[(?:[^\\]\\\\]|\\\\.)*+]|(?<repeat>[*+?]|\\{\\d+(?:,\\d*)?})[?+]?"
                    + "|\\(\\?(?:[:=!]|<[=!]|<\\w+>|[ims-]+:)?|.",
            Pattern.DOTALL);
    private static final Pattern CLASS_MEMBER = Pattern.compile(ESCAPE + "|[\\[&]", Pattern.DOTALL);

    private JavaScriptRegex() {}

    /**
     * Returns a Java pattern that matches the same strings as {@code source} does in JavaScript.
     *
     * @throws PatternSyntaxException if JavaScript would reject it, as it does {@code (?i)} and {@code a*+}
     */
    public static Pattern compile(String source) {
        StringBuilder java = new StringBuilder();
        boolean afterRepeat = false;
        for (Matcher token = TOKEN.matcher(source); token.find(); ) {
            String text = token.group();
            String repeat = token.group("repeat");
            if (text.equals("(?") || (repeat != null && (afterRepeat || text.equals(repeat + "+")))) {
                throw new PatternSyntaxException("Not valid in JavaScript", source, token.start());
            }
            afterRepeat = repeat != null;
            java.append(translateToken(text));
        }
        return Pattern.compile(java.toString());
    }

    private static String translateToken(String token) {
        if (token.length() > 1 && token.startsWith("[")) {
            return translateCharacterClass(token);
        }
        if (token.startsWith("(?<") || token.startsWith("\\k<")) {
            return token.replace("_", "U"); // Java's group names have no underscore.
        }
        return switch (token) {
            case "{" -> "\\{";
            case "$" -> "\\z";
            default -> translateEscape(token);
        };
    }

    private static String translateCharacterClass(String token) {
        return switch (token) {
            case "[]" -> "(?!)";
            case "[^]" -> "[\\s\\S]";
            default -> {
                String members = CLASS_MEMBER.matcher(token.substring(1)).replaceAll(member -> {
                    String text = member.group();
                    String java =
                            text.length() == 1 ? "\\" + text : text.equals("\\b") ? "\\x08" : translateEscape(text);
                    return Matcher.quoteReplacement(java);
                });
                yield "[" + members;
            }
        };
    }

    /** JavaScript treats an unknown escaped letter as a literal, whereas Java rejects it or gives it a meaning. */
    private static String translateEscape(String token) {
        if (token.length() != 2 || token.charAt(0) != '\\') {
            return token;
        }
        char letter = token.charAt(1);
        if (letter == 'v' || letter == '0') {
            return letter == 'v' ? "\\x0B" : "\\x00";
        }
        return Character.isLetter(letter) && "bBdDsSwWfnrt".indexOf(letter) < 0 ? token.substring(1) : token;
    }
}
