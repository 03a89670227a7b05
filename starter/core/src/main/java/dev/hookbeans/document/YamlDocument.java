package dev.hookbeans.document;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/**
 * A parsed YAML file or {@link Markdown} frontmatter with source positions, addressed by JSON Pointer. Aliases and
 * merge keys are resolved, the last duplicate key wins, and an empty document is an empty mapping.
 */
public final class YamlDocument {

    private final TextFile file;
    private final int firstLine;
    private final String sourceText;
    private final String parsed;
    private final YamlSpan root;
    private final boolean lenient;
    private final UnaryOperator<String> toFileText;

    /**
     * Parses {@code sourceText}, which starts at {@code firstLine} of {@code file}.
     *
     * @param lenient whether text that does not parse is normalized as Claude Code does and parsed again
     * @param toFileText returns the complete file text for changed YAML
     */
    YamlDocument(TextFile file, int firstLine, String sourceText, boolean lenient, UnaryOperator<String> toFileText) {
        this.file = file;
        this.firstLine = firstLine;
        this.sourceText = sourceText;
        this.lenient = lenient;
        this.toFileText = toFileText;
        String yaml = lenient ? FrontmatterNormalizer.replaceControlCharacters(sourceText) : sourceText;
        YamlSpan span;
        try {
            span = YamlReader.read(file.path(), firstLine, yaml);
        } catch (DocumentException.Parse strict) {
            if (!lenient) {
                throw strict;
            }
            yaml = FrontmatterNormalizer.normalize(yaml);
            span = YamlReader.read(file.path(), firstLine, yaml);
        }
        this.parsed = yaml;
        this.root = span;
    }

    /** Reads and parses a file. Throws a {@link DocumentException} if it cannot be read or is not YAML. */
    public static YamlDocument read(Path file) {
        return parse(TextFile.read(file));
    }

    /** Parses {@code file}. Throws a {@link DocumentException} if the text is not YAML or exceeds a limit. */
    public static YamlDocument parse(TextFile file) {
        return new YamlDocument(file, 1, file.text(), false, UnaryOperator.identity());
    }

    public TextFile file() {
        return file;
    }

    /** The whole tree. It is shared: copy it before changing it. */
    public JsonNode root() {
        return root.value();
    }

    /** The value at a pointer, or a missing node. */
    public JsonNode at(String pointer) {
        return root.value().at(pointer);
    }

    /**
     * Returns the position of the member or element at {@code pointer}, or that of its nearest ancestor if it is
     * missing.
     */
    public Origin origin(String pointer) {
        YamlSpan.Entry entry = root.findNearest(JsonPointer.compile(pointer));
        return entry == null
                ? Origin.of(file.path())
                : YamlReader.computeOrigin(file.path(), firstLine, parsed, entry.head());
    }

    /** Whether this is frontmatter that is not YAML as written, but that Claude Code reads after a repair. */
    public boolean isRepaired() {
        return !parsed.equals(sourceText);
    }

    /** Whether an unquoted value is followed by text such as {@code #12}, which YAML parses as a comment. */
    public boolean isTruncatedByComment(String pointer) {
        YamlSpan.Entry entry = root.findNearest(JsonPointer.compile(pointer));
        if (entry == null || at(pointer).isMissingNode() || entry.span().style() != YamlSpan.Style.PLAIN) {
            return false;
        }
        int end = entry.span().end();
        return parsed.startsWith(" #", end) && end + 2 < parsed.length() && parsed.charAt(end + 2) > ' ';
    }

    public YamlEdit edit() {
        return new YamlEdit(this);
    }

    YamlSplicer createSplicer() {
        return new YamlSplicer(parsed, root, file.lineEnd());
    }

    String getSourceText() {
        return sourceText;
    }

    /** The text that positions refer to. It has the same lines as {@link #getSourceText()}. */
    String getParsedText() {
        return parsed;
    }

    YamlDocument withText(String yaml) {
        return new YamlDocument(file, firstLine, yaml, lenient, toFileText);
    }

    String getFileText() {
        return toFileText.apply(sourceText);
    }
}
