package dev.hookbeans.document;

import dev.hookbeans.document.YamlSplicer.Splice;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/**
 * Edits YAML or frontmatter by pointer, with the semantics of {@link JsonEdit}. Comments, layout and all other bytes
 * are preserved. A step that would change another value, such as an edit to an anchor, throws {@link
 * DocumentException.Write}.
 */
public final class YamlEdit {

    private final YamlDocument original;
    private YamlDocument current;

    YamlEdit(YamlDocument document) {
        this.original = document;
        this.current = document;
    }

    /** The value at a pointer after the steps so far, or a missing node. */
    public JsonNode at(String pointer) {
        return current.at(pointer).deepCopy();
    }

    /** Sets a member or replaces an element, creating missing parents as mappings. */
    public YamlEdit set(String pointer, Object value) {
        return applyStep(pointer, edit -> edit.set(pointer, value), false);
    }

    /** Adds an element to the end of a list, creating it if it is missing. */
    public YamlEdit append(String pointer, Object value) {
        JsonNode list = current.at(pointer);
        return applyStep(
                list.isArray() ? pointer + "/" + list.size() : pointer, edit -> edit.append(pointer, value), false);
    }

    /** Removes a member or element, if it is there. Its parent stays, even if empty. */
    public YamlEdit remove(String pointer) {
        return applyStep(pointer, edit -> edit.remove(pointer), true);
    }

    /** Renames a top-level key without moving it. */
    public YamlEdit rename(String key, String name) {
        String pointer = JsonDocument.pointer("", key);
        JsonNode expected = computeExpectedTree(JsonPointer.empty(), edit -> edit.rename(pointer, name), true);
        String renamed = current.getSourceText()
                .replaceFirst("(?m)^" + Pattern.quote(key) + "(?=:)", Matcher.quoteReplacement(name));
        YamlDocument next = tryParse(renamed);
        if (next == null || !next.root().equals(expected)) {
            return set(JsonDocument.pointer("", name), at(pointer)).remove(pointer);
        }
        current = next;
        return this;
    }

    /** The whole file's text after the steps so far. */
    public String text() {
        return current.root().equals(original.root()) ? original.file().text() : current.getFileText();
    }

    /** Applies the differences between two trees in small steps, so that values which are equal keep their text. */
    public YamlEdit patch(JsonNode before, JsonNode after) {
        new TreePatch(this::set, this::append, this::remove).apply("", before, after);
        return this;
    }

    /** The plan for these steps; empty if they leave the content as it was. */
    public EditPlan plan() {
        return current.root().equals(original.root())
                ? EditPlan.none()
                : original.file().replace(text());
    }

    private YamlEdit applyStep(String pointer, Consumer<JsonEdit> change, boolean removing) {
        JsonPointer at = JsonPointer.compile(pointer);
        JsonNode expected = computeExpectedTree(at, change, removing);
        YamlDocument document = current;
        while (!document.root().equals(expected)) {
            Splice splice = document.createSplicer().computeSplice(expected, at, removing);
            YamlDocument next = tryParse(spliceSourceText(document, splice));
            if (document.isRepaired() && (next == null || !next.root().equals(expected))) {
                // The edit changed how the other lines parse, so apply it to their normalized form instead.
                next = tryParse(splice.applyTo(document.getParsedText()));
            }
            boolean duplicateUncovered = next != null
                    && removing
                    && next.root().at(at.head()).has(at.last().getMatchingProperty())
                    && next.getParsedText().length() < document.getParsedText().length();
            if (next == null || !(duplicateUncovered || next.root().equals(expected))) {
                throw new DocumentException.Write(
                        original.file().path(),
                        "The edit to " + pointer + " cannot be made without changing other values. Make it by hand.");
            }
            document = next;
        }
        current = document;
        return this;
    }

    private JsonNode computeExpectedTree(JsonPointer pointer, Consumer<JsonEdit> change, boolean removing) {
        JsonNode tree = current.root();
        JsonEdit edit = JsonDocument.parse(TextFile.of(original.file().path(), tree.toString()))
                .edit();
        // A key with nothing after it is an empty section, so it may be replaced by a container.
        for (JsonPointer at = pointer; !removing && !at.matches(); at = at.head()) {
            if (tree.at(at).isNull() && tree.at(at.head()).isObject()) {
                edit.remove(at.toString());
            }
        }
        try {
            change.accept(edit);
        } catch (DocumentException.Decode e) {
            throw new DocumentException.Decode(current.origin(pointer.toString()), e.reason());
        }
        return edit.at("");
    }

    /** Applies a splice of the parsed text to the lines that it touches, and takes the others as they were written. */
    private static String spliceSourceText(YamlDocument document, Splice splice) {
        String parsed = document.getParsedText();
        String sourceText = document.getSourceText();
        int from = parsed.lastIndexOf('\n', splice.from() - 1) + 1;
        boolean wholeLines = splice.to() == 0 || parsed.charAt(splice.to() - 1) == '\n';
        int lineFeedIndex = parsed.indexOf('\n', splice.to());
        int to = wholeLines ? splice.to() : lineFeedIndex < 0 ? parsed.length() : lineFeedIndex + 1;
        return sourceText.substring(0, mapLineStart(parsed, from, sourceText))
                + parsed.substring(from, splice.from())
                + splice.replacement()
                + parsed.substring(splice.to(), to)
                + sourceText.substring(mapLineStart(parsed, to, sourceText));
    }

    private static int mapLineStart(String parsed, int lineStart, String sourceText) {
        if (lineStart == parsed.length()) {
            return sourceText.length();
        }
        int at = 0;
        for (int i = 0; i < lineStart; i = parsed.indexOf('\n', i) + 1) {
            at = sourceText.indexOf('\n', at) + 1;
        }
        return at;
    }

    private @Nullable YamlDocument tryParse(String yaml) {
        try {
            return current.withText(yaml);
        } catch (DocumentException.Parse e) {
            return null;
        }
    }
}
