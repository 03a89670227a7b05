package dev.hookbeans.document;

import dev.hookbeans.document.YamlSpan.Entry;
import dev.hookbeans.document.YamlSpan.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Makes one minimal change to YAML text. */
final class YamlSplicer {

    /** Replaces the range from {@code from} to {@code to} with {@code replacement}. */
    record Splice(int from, int to, String replacement) {

        String applyTo(String text) {
            return text.substring(0, from) + replacement + text.substring(to);
        }
    }

    private static final String INDENT = "  ";

    private final String text;
    private final String lineEnd;
    private final YamlSpan root;

    YamlSplicer(String text, YamlSpan root, String lineEnd) {
        this.text = text;
        this.root = root;
        this.lineEnd = lineEnd;
    }

    /**
     * Computes the splice that makes the text parse to the expected tree, at the deepest node of {@code pointer} that
     * exists in the source. An alias on the path is replaced by its changed value and a merged key is overridden, so no
     * anchor changes.
     */
    Splice computeSplice(JsonNode expectedRoot, JsonPointer pointer, boolean removing) {
        Entry parentEntry = null;
        boolean inFlow = false;
        YamlSpan span = root;
        JsonNode expectedValue = expectedRoot;
        for (JsonPointer rest = pointer; !rest.matches(); rest = rest.tail()) {
            Entry entry = span.findEntry(rest);
            boolean written = !span.entries().isEmpty() || (parentEntry == null && span.style() == Style.BLOCK);
            if (!written || !expectedValue.isContainer() || (expectedValue.isEmpty() && parentEntry != null)) {
                break;
            }
            if (removing && rest.tail().matches()) {
                return entry == null ? new Splice(0, 0, "") : remove(span, entry);
            }
            JsonNode child = expectedValue.isArray()
                    ? expectedValue.path(rest.getMatchingIndex())
                    : expectedValue.path(rest.getMatchingProperty());
            if (entry == null) {
                return add(span, expectedValue.isArray() ? null : rest.getMatchingProperty(), child);
            }
            inFlow = span.style() == Style.FLOW;
            parentEntry = entry;
            span = entry.span();
            expectedValue = child;
        }
        if (parentEntry == null) {
            return new Splice(span.start(), span.end(), indentBlock(YamlWriter.writeBlock(expectedValue), ""));
        }
        if (expectedValue.isString() && !inFlow) {
            Optional<Splice> block = YamlBlockScalar.edit(text, span, expectedValue.asString(), lineEnd)
                    .filter(splice -> parsesTo(splice, expectedRoot));
            if (block.isPresent()) {
                return block.get();
            }
        }
        return replace(parentEntry, expectedValue, inFlow);
    }

    private boolean parsesTo(Splice splice, JsonNode expected) {
        try {
            return YamlReader.read(Path.of(""), 1, splice.applyTo(text)).value().equals(expected);
        } catch (DocumentException.Parse _) {
            return false;
        }
    }

    private Splice replace(Entry entry, JsonNode value, boolean inFlow) {
        YamlSpan old = entry.span();
        boolean keepsBrackets = old.style() == Style.FLOW && !old.entries().isEmpty() && value.isContainer();
        if (inFlow || keepsBrackets || !value.isContainer() || value.isEmpty()) {
            boolean quoted = text.startsWith("\"", old.start());
            String line =
                    inFlow || keepsBrackets || quoted ? YamlWriter.writeFlow(value) : YamlWriter.writeBlock(value);
            if (old.style() == Style.BLOCK) {
                return new Splice(entry.indicatorEnd(), old.end(), " " + line);
            }
            return new Splice(old.start(), old.end(), (old.start() == old.end() ? " " : "") + line);
        }
        String indent = " ".repeat(getColumn(entry.head())) + INDENT;
        String lead = entry.key() == null ? " " : lineEnd + indent;
        return new Splice(entry.indicatorEnd(), old.end(), lead + indentBlock(YamlWriter.writeBlock(value), indent));
    }

    private Splice add(YamlSpan parent, @Nullable String key, JsonNode value) {
        List<Entry> entries = parent.entries();
        if (parent.style() == Style.FLOW) {
            int end = entries.getLast().span().end();
            return new Splice(
                    end,
                    end,
                    ", " + (key == null ? YamlWriter.writeFlow(value) : YamlWriter.writeFlowMember(key, value)));
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        String block = key == null
                ? YamlWriter.writeBlock(nodes.arrayNode().add(value))
                : YamlWriter.writeBlock(nodes.objectNode().set(key, value));
        String indent =
                entries.isEmpty() ? "" : " ".repeat(getColumn(entries.getFirst().head()));
        String lines = indent + indentBlock(block, indent);
        int at = entries.isEmpty() ? text.length() : findNextLineStart(parent.end());
        return new Splice(at, at, at == 0 || text.charAt(at - 1) == '\n' ? lines + lineEnd : lineEnd + lines);
    }

    private Splice remove(YamlSpan parent, Entry removed) {
        List<Entry> entries = parent.entries();
        int index = entries.indexOf(removed);
        int end = removed.span().end();
        if (parent.style() == Style.FLOW) {
            int after = YamlSpan.skipTrivia(text, end);
            if (text.startsWith(",", after)) {
                return new Splice(removed.head(), after + (text.startsWith(", ", after) ? 2 : 1), "");
            }
            int comma = index == 0
                    ? removed.head()
                    : YamlSpan.skipTrivia(text, entries.get(index - 1).span().end());
            return new Splice(text.substring(comma, removed.head()).contains("#") ? removed.head() : comma, end, "");
        }
        int lineStart = removed.head() - getColumn(removed.head());
        if (!text.substring(lineStart, removed.head()).isBlank() && index + 1 < entries.size()) {
            // It shares its line with its parent's dash, and the next entry moves up to that.
            return new Splice(removed.head(), entries.get(index + 1).head(), "");
        }
        int to = findNextLineStart(end);
        boolean unterminated = text.charAt(to - 1) != '\n' && text.startsWith(lineEnd, lineStart - lineEnd.length());
        return new Splice(unterminated ? lineStart - lineEnd.length() : lineStart, to, "");
    }

    private String indentBlock(String block, String indent) {
        return block.replace("\n", lineEnd + indent);
    }

    private int getColumn(int offset) {
        return offset - text.lastIndexOf('\n', offset - 1) - 1;
    }

    private int findNextLineStart(int offset) {
        int lineFeedIndex = text.indexOf('\n', offset);
        return lineFeedIndex < 0 ? text.length() : lineFeedIndex + 1;
    }
}
