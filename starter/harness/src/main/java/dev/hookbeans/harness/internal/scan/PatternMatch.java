package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.text.TextRange;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * One match of a pattern. {@code line} and {@code column} start at 1.
 *
 * @param snippet the first line of the match, with secrets masked
 * @param note a detail of this match, such as a key's replacement; may be empty
 */
public record PatternMatch(
        PackPattern pattern, Path file, TextRange range, int line, int column, String snippet, String note) {

    /** Orders by severity, most severe first, then by file and position. */
    public static final Comparator<PatternMatch> BY_SEVERITY = Comparator.comparing(
                    (PatternMatch match) -> match.pattern().level())
            .thenComparing(PatternMatch::file)
            .thenComparingInt(match -> match.range().start())
            .thenComparing(match -> match.pattern().name());

    /** Converts the match to a finding for reports and baselines. Its action is the first paragraph of the guidance. */
    public Finding toFinding() {
        String action = Stream.of(pattern.guidance().split("\n\n", 4))
                .filter(paragraph -> !paragraph.startsWith("#") && !paragraph.startsWith("```"))
                .findFirst()
                .orElse("");
        return new Finding(
                pattern.name(),
                pattern.level().getSeverity(),
                new Origin(file, line, column),
                formatSummary(),
                action.replace('\n', ' '));
    }

    public String formatSummary() {
        return note.isEmpty() ? pattern.description() : pattern.description() + " (" + note + ")";
    }
}
