package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Makes one minimal change to JSON text. {@link #remove} is the inverse of {@link #add}. */
final class JsonSplicer {

    private static final Pattern STRING_OR_COMMENT = Pattern.compile(JsonMappers.STRING + "|//|/\\*.*?\\*/");

    private final String text;
    private final String lineEnd;
    private final JsonSpan root;

    JsonSplicer(String text, String lineEnd) {
        this.text = text;
        this.lineEnd = lineEnd;
        this.root = JsonSpan.buildIndex(text);
    }

    boolean containsPointer(JsonPointer at) {
        return root.findNearest(at.head()).findChild(at.last()) != null;
    }

    String replace(JsonPointer at, JsonNode value) {
        JsonSpan old = root.findNearest(at);
        boolean multiline = old.children().isEmpty() ? isMultiline(at) : startsLine(getLastChild(old));
        return splice(old.start(), old.end(), render(value, multiline ? getIndentAt(old.head()) : null));
    }

    String rename(JsonPointer at, String name) {
        JsonSpan member = root.findNearest(at);
        return splice(member.head(), findKeyEnd(member), quote(name));
    }

    /** Adds a last member, or with no key a last element. */
    String add(JsonPointer container, @Nullable String key, JsonNode value) {
        JsonSpan parent = root.findNearest(container);
        String label = key == null ? "" : quote(key) + getKeySeparator();
        if (parent.children().isEmpty()) {
            // Existing text between the brackets is preserved before the new value, so that remove() restores it.
            int close = parent.end() - 1;
            String inside = text.substring(parent.start() + 1, close);
            if (!isMultiline(container) && !inside.contains("\n")) {
                return splice(close, close, label + render(value, null) + (inside.isBlank() ? inside : ""));
            }
            String outer = getIndentAt(parent.head());
            String inner = outer + detectIndentUnit();
            return splice(close, close, lineEnd + inner + label + render(value, inner) + lineEnd + outer);
        }
        JsonSpan last = getLastChild(parent);
        if (!startsLine(last)) {
            String gap = parent.children().size() > 1
                    ? text.substring(findWhitespaceStart(last.head()), last.head())
                    : getSeparatorSpace();
            return splice(last.end(), last.end(), "," + gap + label + render(value, null));
        }
        String indent = getIndentAt(last.head());
        String added = lineEnd + indent + label + render(value, indent);
        // A comment at the end of the line stays with the value that it describes.
        int comma = findCommaAfter(last);
        int after = comma < 0 ? last.end() : comma + 1;
        int at = text.startsWith("//", skipCharacters(after, " \t")) ? findLineEnd(after) : after;
        return comma < 0
                ? splice(last.end(), at, "," + text.substring(last.end(), at) + added)
                : splice(at, at, added + ",");
    }

    String remove(JsonPointer at) {
        JsonSpan parent = root.findNearest(at.head());
        JsonSpan removed = root.findNearest(at);
        int index = parent.children().indexOf(removed);
        boolean isLast = index == parent.children().size() - 1;
        int comma = findCommaAfter(removed);
        if (comma >= 0 && (!isLast || index == 0 || startsLine(removed))) {
            String between = text.substring(removed.end(), comma);
            int next = skipCharacters(comma + 1, " \t");
            boolean ownLine = startsLine(removed) && between.isBlank() && (isLast || next == findLineEnd(next));
            return ownLine && canJoinLines(removed, comma + 1)
                    ? splice(findLineBreakBefore(removed), comma + 1, "")
                    : splice(removed.head(), next, between.isBlank() ? "" : between);
        }
        if (index == 0) {
            int next = skipCharacters(removed.end(), " \t\r\n");
            boolean join = startsLine(removed) && canJoinLines(removed, next);
            return splice(join ? findLineBreakBefore(removed) : removed.head(), next, "");
        }
        int previousComma = findCommaAfter(parent.children().get(index - 1));
        int from = removed.head();
        if (canJoinLines(removed, removed.end())) {
            from = startsLine(removed) ? findLineBreakBefore(removed) : findWhitespaceStart(from);
        }
        return splice(previousComma, removed.end(), text.substring(previousComma + 1, from));
    }

    /**
     * Whether the text at {@code next} can be joined to the line before {@code removed} without becoming part of a line
     * comment.
     */
    private boolean canJoinLines(JsonSpan removed, int next) {
        if (!startsLine(removed) || skipCharacters(next, " \t") == findLineEnd(next)) {
            return true;
        }
        int previousLineEnd = findLineBreakBefore(removed);
        String previousLine = text.substring(text.lastIndexOf('\n', previousLineEnd - 1) + 1, previousLineEnd);
        return STRING_OR_COMMENT
                .matcher(previousLine)
                .results()
                .noneMatch(token -> token.group().equals("//"));
    }

    /**
     * Whether the children of a value are written on separate lines: true for the root and for a value that starts a
     * line.
     */
    private boolean isMultiline(JsonPointer at) {
        return at.matches() || startsLine(root.findNearest(at));
    }

    private String render(JsonNode value, @Nullable String indent) {
        if (!value.isContainer() || value.isEmpty()) {
            return value.toString();
        }
        String inner = indent == null ? null : indent + detectIndentUnit();
        List<String> parts = new ArrayList<>();
        if (value.isObject()) {
            value.forEachEntry((key, member) -> parts.add(quote(key) + getKeySeparator() + render(member, inner)));
        } else {
            value.forEach(element -> parts.add(render(element, inner)));
        }
        String body = inner == null
                ? String.join("," + getSeparatorSpace(), parts)
                : lineEnd + inner + String.join("," + lineEnd + inner, parts) + lineEnd + indent;
        return value.isObject() ? "{" + body + "}" : "[" + body + "]";
    }

    private String detectIndentUnit() {
        return root.children().stream()
                .filter(this::startsLine)
                .findFirst()
                .map(child -> getIndentAt(child.head()))
                .orElse("  ");
    }

    private String getKeySeparator() {
        return ":" + getSeparatorSpace();
    }

    /** Returns a space, or an empty string if the file is minified. */
    private String getSeparatorSpace() {
        boolean minified =
                !root.children().isEmpty() && text.charAt(getLastChild(root).start() - 1) == ':';
        return minified ? "" : " ";
    }

    private int findKeyEnd(JsonSpan member) {
        int at = member.head() + 1;
        while (text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    /** The index of the comma that follows a value, past any comments, or -1. */
    private int findCommaAfter(JsonSpan value) {
        int at = skipCharacters(value.end(), " \t\r\n");
        while (text.charAt(at) == '/') {
            at = skipCharacters(
                    text.startsWith("//", at) ? findLineEnd(at) : text.indexOf("*/", at + 2) + 2, " \t\r\n");
        }
        return text.charAt(at) == ',' ? at : -1;
    }

    private boolean startsLine(JsonSpan span) {
        int start = findWhitespaceStart(span.head());
        return start > 0 && text.charAt(start - 1) == '\n';
    }

    private int findLineBreakBefore(JsonSpan span) {
        int lineFeedIndex = findWhitespaceStart(span.head()) - 1;
        return text.startsWith("\r", lineFeedIndex - 1) ? lineFeedIndex - 1 : lineFeedIndex;
    }

    private String getIndentAt(int offset) {
        int lineStart = text.lastIndexOf('\n', offset) + 1;
        return text.substring(lineStart, skipCharacters(lineStart, " \t"));
    }

    private int findWhitespaceStart(int offset) {
        int at = offset;
        while (at > 0 && " \t".indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        return at;
    }

    private int findLineEnd(int offset) {
        int at = offset;
        while (at < text.length() && "\r\n".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private int skipCharacters(int offset, String characters) {
        int at = offset;
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private String splice(int from, int to, String replacement) {
        return text.substring(0, from) + replacement + text.substring(to);
    }

    private static JsonSpan getLastChild(JsonSpan parent) {
        return parent.children().getLast();
    }

    private static String quote(String key) {
        return JsonMappers.STRICT.writeValueAsString(key);
    }
}
