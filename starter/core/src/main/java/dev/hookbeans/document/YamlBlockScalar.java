package dev.hookbeans.document;

import dev.hookbeans.document.YamlSplicer.Splice;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits a {@code |} or {@code >} scalar in place, so that its style and its unchanged lines stay. */
final class YamlBlockScalar {

    /** The style, the indicators, and the rest of the header up to the indentation of the first line. */
    private static final Pattern HEADER = Pattern.compile("([|>])([-+\\d]*+)([^\\n]*+\\n(?:[ \\r]*+\\n)*+( ++))");

    private static final Pattern LINE_FEEDS = Pattern.compile("\n++");

    private YamlBlockScalar() {}

    /**
     * Returns the splice that sets {@code old} to {@code value}, or empty if {@code old} is not a block scalar. The
     * caller verifies the result, because a block cannot represent every string.
     */
    static Optional<Splice> edit(String text, YamlSpan old, String value, String lineEnd) {
        Matcher header = HEADER.matcher(text).region(old.start(), text.length());
        // Claude Code ends frontmatter at three dashes, which only a quoted string can escape.
        if (!header.lookingAt() || !old.value().isString() || value.isBlank() || value.contains("---")) {
            return Optional.empty();
        }
        String oldValue = old.value().asString();
        String before = oldValue.stripTrailing();
        String after = value.stripTrailing();
        int limit = Math.min(before.length(), after.length());
        int prefix = 0;
        while (prefix < limit && before.charAt(prefix) == after.charAt(prefix)) {
            prefix++;
        }
        // A run of whitespace is kept or replaced whole, since one space may be a folded line break.
        if (prefix == limit || isWhitespaceAt(before, prefix) || isWhitespaceAt(after, prefix)) {
            prefix = before.substring(0, prefix).stripTrailing().length();
        }
        int suffix = 0;
        while (prefix + suffix < limit
                && before.charAt(before.length() - suffix - 1) == after.charAt(after.length() - suffix - 1)) {
            suffix++;
        }
        if (isWhitespaceAt(before, before.length() - suffix - 1)
                || isWhitespaceAt(after, after.length() - suffix - 1)) {
            suffix = before.substring(before.length() - suffix).stripLeading().length();
        }

        // The source and the value differ only in whitespace, so other characters map one to the other.
        int from = findSourceIndex(text, header.end(), before.substring(0, prefix));
        int to = findSourceIndex(text, header.end(), before.substring(0, before.length() - suffix));
        int foldedLineCount = header.group(1).equals(">") ? 1 : 0;
        String changed = LINE_FEEDS
                .matcher(after.substring(prefix, after.length() - suffix))
                .replaceAll(feeds -> lineEnd.repeat(feeds.group().length() + foldedLineCount) + header.group(4));
        String indicators = value.endsWith("\n") == oldValue.endsWith("\n")
                ? header.group(2)
                : header.group(2).replaceAll("[-+]", "") + (value.endsWith("\n") ? "" : "-");
        return Optional.of(new Splice(
                old.start(), to, header.group(1) + indicators + text.substring(header.end(2), from) + changed));
    }

    /** The index in {@code text} at which {@code part}, a prefix of the value, ends. */
    private static int findSourceIndex(String text, int start, String part) {
        long remaining = part.chars().filter(c -> !Character.isWhitespace(c)).count();
        int index = start;
        while (remaining > 0) {
            remaining -= Character.isWhitespace(text.charAt(index++)) ? 0 : 1;
        }
        while (isWhitespaceAt(part, part.length() - 1) && isWhitespaceAt(text, index)) {
            index++;
        }
        return index;
    }

    private static boolean isWhitespaceAt(String text, int index) {
        return index >= 0 && index < text.length() && Character.isWhitespace(text.charAt(index));
    }
}
