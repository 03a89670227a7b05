package dev.hookbeans.instructions.internal;

import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Iterates over the syntax tree of a Markdown body. */
public final class MarkdownNodes {

    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private final TextFile file;
    private final String body;

    public MarkdownNodes(Markdown markdown) {
        this.file = markdown.file();
        this.body = markdown.body();
    }

    /** Returns the nodes of the body in source order. Does not recurse, so any nesting depth is safe. */
    public Stream<Node> stream() {
        return Stream.iterate(PARSER.parse(body), Objects::nonNull, MarkdownNodes::findNext);
    }

    /** Returns the position in the file of the character {@code index} within {@code node}. */
    public Origin findOrigin(Node node, int index) {
        int nodeOffset = node.getSourceSpans().isEmpty()
                ? 0
                : node.getSourceSpans().getFirst().getInputIndex();
        int fileLength = file.text().length();
        return file.origin(Math.min(fileLength, fileLength - body.length() + nodeOffset + index));
    }

    private static @Nullable Node findNext(Node node) {
        if (node.getFirstChild() != null) {
            return node.getFirstChild();
        }
        Node ancestor = node;
        while (ancestor != null && ancestor.getNext() == null) {
            ancestor = ancestor.getParent();
        }
        return ancestor == null ? null : ancestor.getNext();
    }
}
