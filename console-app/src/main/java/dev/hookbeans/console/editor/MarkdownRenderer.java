package dev.hookbeans.console.editor;

import java.util.Map;
import java.util.Set;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders Markdown as HTML without scripts or external resources. */
final class MarkdownRenderer {

    private static final int MAX_LENGTH = 200_000;
    private static final Parser PARSER = Parser.builder().build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .escapeHtml(true)
            .sanitizeUrls(true)
            .nodeRendererFactory(SanitizingRenderer::new)
            .build();

    private MarkdownRenderer() {}

    static String renderHtml(String markdown) {
        return RENDERER.render(PARSER.parse(markdown.substring(0, Math.min(markdown.length(), MAX_LENGTH))));
    }

    /**
     * Renders an image as its alternative text, and a heading as a paragraph so that it is not in the page's outline.
     */
    private record SanitizingRenderer(HtmlNodeRendererContext context) implements NodeRenderer {

        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(Heading.class, Image.class);
        }

        @Override
        public void render(Node node) {
            String tag = node instanceof Heading ? "p" : "em";
            context.getWriter()
                    .tag(tag, node instanceof Heading h ? Map.of("class", "heading level-" + h.getLevel()) : Map.of());
            for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
                context.render(child);
            }
            context.getWriter().tag("/" + tag);
        }
    }
}
