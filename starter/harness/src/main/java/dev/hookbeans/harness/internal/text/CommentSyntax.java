package dev.hookbeans.harness.internal.text;

import java.util.Locale;

/** The comment syntax of a file type. */
public enum CommentSyntax {
    /** C-style comments: Java, JavaScript, Gradle and all unrecognized file types. */
    SLASHES,
    /** YAML, TOML and scripts: {@code #} at the start of a word. */
    HASH,
    /** {@code #} or {@code !} at the start of a line. */
    PROPERTIES,
    MARKUP,
    /** Plain text, which has neither comments nor string literals. */
    NONE;

    public static CommentSyntax of(String fileName) {
        return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "yml", "yaml", "toml", "sh", "bash", "py", "rb", "env" -> HASH;
            case "properties" -> PROPERTIES;
            case "xml", "html", "md" -> MARKUP;
            case "txt" -> NONE;
            default -> SLASHES;
        };
    }

    /** Replaces comments with spaces, and preserves line breaks, offsets and string literals. */
    public String blankComments(String text) {
        char[] out = text.toCharArray();
        int index = 0;
        while (index < out.length) {
            int end = findCommentEnd(text, index);
            if (end == index) {
                index = skipQuoted(text, index);
            }
            for (; index < end; index++) {
                out[index] = out[index] == '\n' || out[index] == '\r' ? out[index] : ' ';
            }
        }
        return new String(out);
    }

    /** Returns the end of the comment that starts at {@code index}, or {@code index} if none starts there. */
    private int findCommentEnd(String text, int index) {
        char c = text.charAt(index);
        if (this == SLASHES && c == '/') {
            if (text.startsWith("/*", index)) {
                return findIndexAfter("*/", text, index + 2);
            }
            return text.startsWith("//", index) ? findIndexAfter("\n", text, index) : index;
        }
        if (this == MARKUP && c == '<' && text.startsWith("<!--", index)) {
            return findIndexAfter("-->", text, index);
        }
        boolean toLineEnd = (this == HASH && c == '#' && (index == 0 || Character.isWhitespace(text.charAt(index - 1))))
                || (this == PROPERTIES && (c == '#' || c == '!') && isAtLineStart(text, index));
        return toLineEnd ? findIndexAfter("\n", text, index) : index;
    }

    /**
     * Returns the index after the string literal or the single character at {@code index}. A quote that is not closed
     * on its line does not start a single-line literal.
     */
    private int skipQuoted(String text, int index) {
        char quote = text.charAt(index);
        if ((this != SLASHES && this != HASH) || (quote != '"' && quote != '\'' && quote != '`')) {
            // A backslash keeps the slash in the regex literal /a\// from starting a comment.
            return index + (quote == '\\' && this == SLASHES ? 2 : 1);
        }
        String triple = String.valueOf(quote).repeat(3);
        String delimiter = text.startsWith(triple, index) ? triple : triple.substring(2);
        boolean multiline = quote == '`' || delimiter.length() == 3;
        for (int i = index + delimiter.length(); i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                i++;
            } else if (c == quote && text.startsWith(delimiter, i)) {
                return i + delimiter.length();
            } else if (c == '\n' && !multiline) {
                break;
            }
        }
        return multiline ? text.length() : index + 1;
    }

    private static boolean isAtLineStart(String text, int index) {
        int before = index - 1;
        while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return before < 0 || text.charAt(before) == '\n';
    }

    private static int findIndexAfter(String closing, String text, int from) {
        int found = text.indexOf(closing, from);
        return found < 0 ? text.length() : found + closing.length();
    }
}
