package dev.hookbeans.guards.internal.rule;

import java.util.ArrayList;
import java.util.List;

/** The lexical structure that Python, JavaScript, Ruby, Perl, PHP and the JVM languages share. */
final class SourceCode {

    private SourceCode() {}

    /**
     * Returns {@code code} with comments and the contents of string literals replaced by spaces, at the same indexes.
     *
     * @param hashComments whether {@code #} starts a comment; otherwise {@code //} does
     */
    static String blankLiterals(String code, boolean hashComments) {
        StringBuilder blanked = new StringBuilder(code.length());
        int index = 0;
        while (index < code.length()) {
            char character = code.charAt(index);
            if (character == '"' || character == '\'' || character == '`') {
                String quote = String.valueOf(character);
                quote = code.startsWith(quote.repeat(3), index) ? quote.repeat(3) : quote;
                int end = index + quote.length();
                while (end < code.length() && !code.startsWith(quote, end)) {
                    end += code.charAt(end) == '\\' ? 2 : 1;
                }
                end = Math.min(end + quote.length(), code.length());
                blanked.append(character).repeat(' ', Math.max(0, end - index - 2));
                blanked.repeat(character, end - blanked.length());
                index = end;
            } else if (hashComments ? character == '#' : code.startsWith("//", index)) {
                int lineEnd = code.indexOf('\n', index);
                int end = lineEnd < 0 ? code.length() : lineEnd;
                blanked.repeat(' ', end - index);
                index = end;
            } else {
                blanked.append(character);
                index++;
            }
        }
        return blanked.toString();
    }

    /** Returns the index at which the expression that starts at {@code start} of the blanked code ends. */
    static int findExpressionEnd(String blanked, int start, int limit, String terminators) {
        int depth = 0;
        int index = start;
        for (; index < Math.min(limit, blanked.length()); index++) {
            char character = blanked.charAt(index);
            depth += "([{".indexOf(character) >= 0 ? 1 : ")]}".indexOf(character) >= 0 ? -1 : 0;
            if (depth < 0 || (depth == 0 && terminators.indexOf(character) >= 0)) {
                break;
            }
        }
        return index;
    }

    /** Returns the values of the string literals between {@code start} and {@code end}. */
    static List<String> listLiterals(String code, String blanked, int start, int end) {
        List<String> literals = new ArrayList<>();
        int index = start;
        while (index < end) {
            char quote = blanked.charAt(index++);
            int closeIndex = "\"'`".indexOf(quote) < 0 ? -1 : blanked.indexOf(quote, index);
            if (closeIndex >= 0) {
                int padding =
                        code.startsWith(String.valueOf(quote).repeat(2), index) && closeIndex - index >= 4 ? 2 : 0;
                literals.add(code.substring(index + padding, closeIndex - padding)
                        .replace("\\n", "\n")
                        .replaceAll("\\\\([\"'\\\\])", "$1"));
                index = closeIndex + 1;
            }
        }
        return literals;
    }
}
