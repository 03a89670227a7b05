package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A Markdown file split into its optional frontmatter and its body, which is never interpreted. */
public final class Markdown {

    private static final Pattern OPENING = Pattern.compile("---[ \\t]*\\r?\\n");
    private static final Pattern CLOSING_LINE = Pattern.compile("(?<=\\n)---[ \\t]*(\\r?\\n|\\z)");
    private static final Pattern CLOSING_ANYWHERE = Pattern.compile("---[ \\t]*(\\r?\\n)?");

    private final TextFile file;
    private final int headerStart;
    private final int headerEnd;
    private final int bodyStart;

    private Markdown(TextFile file, Pattern closing) {
        this.file = file;
        Matcher open = OPENING.matcher(file.text());
        Matcher close = closing.matcher(file.text());
        boolean fenced = open.lookingAt() && close.find(open.end());
        this.headerStart = fenced ? open.end() : 0;
        this.headerEnd = fenced ? close.start() : 0;
        this.bodyStart = fenced ? close.end() : 0;
    }

    /** Parses as Claude Code does: the frontmatter ends at the next three dashes, even in the middle of a line. */
    public static Markdown parse(TextFile file) {
        return new Markdown(file, CLOSING_ANYWHERE);
    }

    /** Parses as most other tools do: the frontmatter ends at a line that contains only three dashes. */
    public static Markdown parseByLines(TextFile file) {
        return new Markdown(file, CLOSING_LINE);
    }

    /**
     * The text of a new file, which Claude Code reads back with exactly these fields.
     *
     * @param fields a map, record or tree
     */
    public static String render(Object fields, String body) {
        JsonNode tree = JsonMappers.STRICT.valueToTree(fields);
        if (tree.isEmpty()) {
            return body.startsWith("---") ? "---\n---\n" + body : body;
        }
        StringBuilder text = new StringBuilder("---\n");
        tree.forEachEntry((key, value) -> text.append(YamlWriter.writeBlock(
                        JsonMappers.STRICT.createObjectNode().set(key, value)))
                .append('\n'));
        return text.append("---\n").append(body).toString();
    }

    public TextFile file() {
        return file;
    }

    public boolean hasFrontmatter() {
        return headerStart > 0;
    }

    /** The text between the fences, which starts on line 2. */
    public String header() {
        return file.text().substring(headerStart, headerEnd);
    }

    public String body() {
        return file.text().substring(bodyStart);
    }

    /** Where three dashes inside a line end the frontmatter early, if they do. */
    public Optional<Origin> findPrematureEnd() {
        return hasFrontmatter() && file.text().charAt(headerEnd - 1) != '\n'
                ? Optional.of(file.origin(headerEnd))
                : Optional.empty();
    }

    /**
     * Parses the frontmatter as leniently as Claude Code does. Editing the result adds frontmatter if the file has
     * none.
     *
     * @throws DocumentException if Claude Code would find no fields in it
     */
    public YamlDocument frontmatter() {
        YamlDocument fields = new YamlDocument(file, 2, header(), true, this::withHeader);
        if (!fields.root().isObject()) {
            throw new DocumentException.Decode(
                    file.origin(headerStart), "The frontmatter must consist of lines like `key: value`.");
        }
        return fields;
    }

    /** Returns the file's text with the frontmatter replaced by {@code header}. */
    public String withHeader(String header) {
        String text = file.text();
        String fence = "---" + file.lineEnd();
        return hasFrontmatter()
                ? text.substring(0, headerStart) + header + text.substring(headerEnd)
                : fence + header + fence + text;
    }

    /** Returns the file's text with the body replaced by {@code body}. */
    public String withBody(String body) {
        String head = file.text().substring(0, bodyStart);
        boolean joined =
                hasFrontmatter() && !head.endsWith("\n") && findPrematureEnd().isEmpty() && !body.isEmpty();
        return head + (joined ? file.lineEnd() : "") + body;
    }
}
