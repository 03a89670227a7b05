package dev.hookbeans.instructions;

import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.instructions.internal.MarkdownNodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Text;

/**
 * A word that Claude Code tries to import.
 *
 * @param target the word without its {@code @}, fragment, escapes and trailing punctuation
 * @param isInCode whether it is in a code span, where Claude Code finds imports only inside list items
 */
record ImportReference(String target, Origin origin, boolean isInCode) {

    /** The extensions that Claude Code imports. It also imports a file without an extension. */
    static final Set<String> TEXT_EXTENSIONS = Set.of("""
            md txt text rst adoc asciidoc org tex json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx
            mjs cjs mts cts py pyi rb erb go rs java kt kts scala gradle clj c cpp cc h hpp cs swift sh bash zsh fish
            ps1 bat cmd env ini cfg conf config properties sql graphql gql proto vue svelte astro php pl lua r dart ex
            exs erl hs ml elm cmake make lock log diff patch
            pyw rake cxx hxx cljs cljc edn hrl lhs mli f f90 f95 for makefile sbt latex ejs hbs pug jade pm""".split("\\s+"));

    private static final Pattern REFERENCE = Pattern.compile("(?<!\\S)@((?:[\\w./-]|~/)(?:[^\\s\\\\]++|\\\\ )*+)");
    private static final String TRAILING_PUNCTUATION = ".,;:!?)]}";

    static List<ImportReference> findAll(Markdown markdown) {
        List<ImportReference> references = new ArrayList<>();
        if (!markdown.file().text().contains("@")) {
            return references;
        }
        MarkdownNodes nodes = new MarkdownNodes(markdown);
        nodes.stream().forEach(node -> {
            Matcher reference = REFERENCE.matcher(getSearchedText(node));
            while (reference.find()) {
                references.add(new ImportReference(
                        parseTarget(reference.group(1)),
                        nodes.findOrigin(node, reference.start()),
                        node instanceof Code));
            }
        });
        return references;
    }

    /** The lower-case extension of the target's file name; empty for {@code Makefile} or {@code .cursorrules}. */
    String getExtension() {
        String name = target.substring(target.lastIndexOf('/') + 1);
        int dotIndex = name.lastIndexOf('.');
        return dotIndex > 0 ? name.substring(dotIndex + 1).toLowerCase(Locale.ROOT) : "";
    }

    private static String getSearchedText(Node node) {
        return switch (node) {
            case Text text -> text.getLiteral();
            case Code code when code.getParent().getParent() instanceof ListItem -> "`" + code.getLiteral() + "`";
            case HtmlBlock html
            when html.getLiteral().stripLeading().startsWith("<!--") -> {
                int endIndex = html.getLiteral().lastIndexOf("-->");
                yield endIndex < 0
                        ? ""
                        : " ".repeat(endIndex + 3) + html.getLiteral().substring(endIndex + 3);
            }
            default -> "";
        };
    }

    private static String parseTarget(String word) {
        int endIndex = word.contains("#") ? word.indexOf('#') : word.length();
        while (endIndex > 1 && TRAILING_PUNCTUATION.indexOf(word.charAt(endIndex - 1)) >= 0) {
            endIndex--;
        }
        return word.substring(0, endIndex).replace("\\ ", " ");
    }
}
