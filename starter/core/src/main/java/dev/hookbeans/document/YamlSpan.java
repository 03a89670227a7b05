package dev.hookbeans.document;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A YAML value and its source range, which excludes any trailing comment. */
record YamlSpan(Style style, int start, int end, JsonNode value, List<Entry> entries) {

    /** The YAML syntax in which a value is written. */
    enum Style {
        /** A scalar without quotes, or no text at all. */
        PLAIN,
        /** Any other scalar, or an alias. */
        LEAF,
        FLOW,
        BLOCK
    }

    /**
     * A member, or with no key an element.
     *
     * @param head where its key or dash starts
     * @param indicatorEnd just past its colon or dash
     */
    record Entry(@Nullable String key, int head, int indicatorEnd, YamlSpan span) {}

    /** The entry written here that the pointer's first step names. Of duplicate keys the last wins. */
    @Nullable
    Entry findEntry(JsonPointer pointer) {
        if (value.isArray()) {
            int index = pointer.getMatchingIndex();
            return index >= 0 && index < entries.size() ? entries.get(index) : null;
        }
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (pointer.getMatchingProperty().equals(entries.get(i).key())) {
                return entries.get(i);
            }
        }
        return null;
    }

    /** Returns the entry at {@code pointer}, or its nearest existing ancestor. */
    @Nullable
    Entry findNearest(JsonPointer pointer) {
        Entry entry = pointer.matches() ? null : findEntry(pointer);
        Entry deeper = entry == null ? null : entry.span().findNearest(pointer.tail());
        return deeper == null ? entry : deeper;
    }

    /** The index of the next character that is neither space nor part of a comment. */
    static int skipTrivia(String text, int from) {
        boolean inComment = false;
        int at = from;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            inComment = c == '#' || (inComment && c != '\n');
            if (!inComment && !Character.isWhitespace(c)) {
                break;
            }
        }
        return at;
    }
}
