package dev.hookbeans.document;

import dev.hookbeans.document.ConflictResolver.Excerpt;
import dev.hookbeans.document.MergeConflict.Side;
import dev.hookbeans.document.internal.JsonMappers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An edit, merged into a file that has changed since the edit began. JSON and frontmatter merge by key and list element
 * and are spliced into the current text; all other text merges by line.
 *
 * @param text the merged text, which has the current value wherever a conflict is unresolved
 * @param conflicts the unresolved conflicts
 */
public record DocumentMerge(String text, List<MergeConflict> conflicts) {

    static final String WHOLE_FILE = "the whole file";

    private static final Pattern JSON_COMMENT = Pattern.compile(JsonMappers.STRING + "|//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern YAML_COMMENT = Pattern.compile("(?<!\\S)#.*");

    /**
     * Merges an edit into the current file.
     *
     * @param base the file when the edit began
     * @param edited the text that the edit made of {@code base}
     * @param current the file now
     * @param choices resolves conflicts that an earlier call reported
     */
    public static DocumentMerge of(TextFile base, String edited, TextFile current, Map<MergeConflict, Side> choices) {
        if (edited.equals(base.text()) || edited.equals(current.text())) {
            return new DocumentMerge(current.text(), List.of());
        }
        if (current.text().equals(base.text())) {
            return new DocumentMerge(edited, List.of());
        }
        ConflictResolver resolver = new ConflictResolver(choices);
        return tryMerge(base, TextFile.of(base.path(), edited), current, resolver)
                .map(text -> new DocumentMerge(text, resolver.getUnresolvedConflicts()))
                .orElseGet(() -> {
                    ConflictResolver wholeFile = new ConflictResolver(choices);
                    String text = wholeFile.resolveText(
                            WHOLE_FILE,
                            new Excerpt(edited, Secrets.mask(edited)),
                            new Excerpt(current.text(), Secrets.mask(current.text())));
                    return new DocumentMerge(text, wholeFile.getUnresolvedConflicts());
                });
    }

    /**
     * Merges the versions as trees. Empty if the file was deleted, a version does not parse, or the splice would drop
     * an added comment.
     */
    private static Optional<String> tryMerge(
            TextFile base, TextFile edited, TextFile current, ConflictResolver resolver) {
        String name = base.path().toString();
        try {
            if (!current.exists()) {
                return Optional.empty();
            }
            if (name.endsWith(".json")) {
                return mergeJson(base, edited, current, resolver);
            }
            return name.endsWith(".md")
                    ? mergeMarkdown(Markdown.parse(base), Markdown.parse(edited), Markdown.parse(current), resolver)
                    : Optional.of(new LineMerge(resolver).merge(base.text(), edited.text(), current.text(), 1));
        } catch (DocumentException _) {
            return Optional.empty();
        }
    }

    private static Optional<String> mergeJson(
            TextFile base, TextFile edited, TextFile current, ConflictResolver resolver) {
        JsonDocument document = JsonDocument.parseLenient(current);
        JsonNode merged = new TreeMerge(resolver)
                .merge(
                        "",
                        JsonDocument.parseLenient(base).root(),
                        JsonDocument.parseLenient(edited).root(),
                        document.root());
        return mergeLayout(base, edited, current, candidate -> {
                    JsonDocument parsed = JsonDocument.parseLenient(candidate);
                    return parsed.root().equals(merged)
                            && parsed.duplicates().isEmpty()
                            && (isStrictJson(candidate) || !isStrictJson(current));
                })
                .or(() -> Optional.of(document.edit()
                                .patch(document.root(), merged)
                                .plan()
                                .text(current.path())
                                .orElse(current.text()))
                        .filter(text -> keepsAddedComments(
                                JSON_COMMENT.matcher(edited.text()).results(), base.text(), text)));
    }

    private static Optional<String> mergeMarkdown(
            Markdown base, Markdown edited, Markdown current, ConflictResolver resolver) {
        YamlDocument fields = current.frontmatter();
        JsonNode merged = new TreeMerge(resolver)
                .merge("", base.frontmatter().root(), edited.frontmatter().root(), fields.root());
        int bodyLine = base.file()
                .origin(base.file().text().length() - base.body().length())
                .line();
        String body = new LineMerge(resolver).merge(base.body(), edited.body(), current.body(), bodyLine);
        return mergeLayout(base.file(), edited.file(), current.file(), candidate -> {
                    Markdown parsed = Markdown.parse(candidate);
                    return parsed.frontmatter().root().equals(merged)
                            && parsed.body().equals(body)
                            && !hasDuplicateKey(parsed);
                })
                .or(() -> {
                    String patched = fields.edit().patch(fields.root(), merged).text();
                    return Optional.of(Markdown.parse(TextFile.of(base.file().path(), patched))
                                    .withBody(body))
                            .filter(text -> keepsAddedComments(
                                    YAML_COMMENT.matcher(edited.header()).results(), base.header(), text));
                });
    }

    /** The line merge, which keeps the layout of both sides, if it is clean and has the expected content. */
    private static Optional<String> mergeLayout(
            TextFile base, TextFile edited, TextFile current, Predicate<TextFile> hasExpectedContent) {
        ConflictResolver resolver = new ConflictResolver(Map.of());
        String text = new LineMerge(resolver).merge(base.text(), edited.text(), current.text(), 1);
        try {
            return resolver.getUnresolvedConflicts().isEmpty()
                            && hasExpectedContent.test(TextFile.of(base.path(), text))
                    ? Optional.of(text)
                    : Optional.empty();
        } catch (DocumentException _) {
            return Optional.empty();
        }
    }

    private static boolean isStrictJson(TextFile file) {
        try {
            JsonDocument.parse(file);
            return true;
        } catch (DocumentException.Parse _) {
            return false;
        }
    }

    private static boolean hasDuplicateKey(Markdown markdown) {
        long keyCount = markdown.header()
                .lines()
                .filter(line -> line.matches("[^\\s#-][^:]*:.*"))
                .count();
        return keyCount > markdown.frontmatter().root().size();
    }

    private static boolean keepsAddedComments(Stream<MatchResult> tokens, String base, String merged) {
        return tokens.map(MatchResult::group)
                .allMatch(token -> token.startsWith("\"") || base.contains(token) || merged.contains(token));
    }
}
