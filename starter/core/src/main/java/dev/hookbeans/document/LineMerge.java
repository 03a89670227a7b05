package dev.hookbeans.document;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.hookbeans.document.ConflictResolver.Excerpt;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A three-way merge of text. Different changes to the same or adjacent lines conflict. */
record LineMerge(ConflictResolver resolver) {

    private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)|(?<=\r)(?!\n)");

    /** Replaces the base lines from {@code start} up to, but excluding, {@code end}. */
    private record Hunk(boolean edited, int start, int end, List<String> lines) {}

    /**
     * Merges {@code edited} and {@code current}, which both derive from {@code base}. {@code firstLine} is the line
     * number, in the file, of the first line of {@code base}.
     */
    String merge(String base, String edited, String current, int firstLine) {
        List<String> lines = splitLines(base);
        List<Hunk> hunks = Stream.concat(findHunks(lines, edited, true), findHunks(lines, current, false))
                .sorted(Comparator.comparingInt(Hunk::start))
                .toList();
        List<String> maskedEdited = splitLines(Secrets.mask(edited));
        List<String> maskedCurrent = splitLines(Secrets.mask(current));
        StringBuilder merged = new StringBuilder();
        int copied = 0;
        for (int first = 0, next = 0; first < hunks.size(); first = next) {
            int start = hunks.get(first).start();
            int end = start;
            while (next < hunks.size() && hunks.get(next).start() <= end) {
                end = Math.max(end, hunks.get(next++).end());
            }
            List<Hunk> group = hunks.subList(first, next);
            String baseText = join(lines, start, end);
            String editedText = applyHunks(lines, start, end, group, true);
            String currentText = applyHunks(lines, start, end, group, false);
            merged.append(join(lines, copied, start));
            if (editedText.equals(baseText) || editedText.equals(currentText)) {
                merged.append(currentText);
            } else if (currentText.equals(baseText)) {
                merged.append(editedText);
            } else {
                merged.append(resolver.resolveText(
                        "line " + (firstLine + start),
                        createExcerpt(editedText, maskedEdited, start + countAddedLines(hunks.subList(0, first), true)),
                        createExcerpt(
                                currentText, maskedCurrent, start + countAddedLines(hunks.subList(0, first), false))));
            }
            copied = end;
        }
        return merged.append(join(lines, copied, lines.size())).toString();
    }

    private static Excerpt createExcerpt(String text, List<String> maskedLines, int start) {
        return new Excerpt(
                text, join(maskedLines, start, start + splitLines(text).size()));
    }

    private static int countAddedLines(List<Hunk> hunks, boolean edited) {
        return hunks.stream()
                .filter(hunk -> hunk.edited() == edited)
                .mapToInt(hunk -> hunk.lines().size() - (hunk.end() - hunk.start()))
                .sum();
    }

    private static Stream<Hunk> findHunks(List<String> base, String text, boolean edited) {
        return DiffUtils.diff(base, splitLines(text)).getDeltas().stream().map(delta -> toHunk(delta, edited));
    }

    private static Hunk toHunk(AbstractDelta<String> delta, boolean edited) {
        int start = delta.getSource().getPosition();
        return new Hunk(
                edited,
                start,
                start + delta.getSource().size(),
                delta.getTarget().getLines());
    }

    private static String applyHunks(List<String> lines, int start, int end, List<Hunk> hunks, boolean edited) {
        StringBuilder text = new StringBuilder();
        int copied = start;
        for (Hunk hunk : hunks) {
            if (hunk.edited() == edited) {
                text.append(join(lines, copied, hunk.start())).append(String.join("", hunk.lines()));
                copied = hunk.end();
            }
        }
        return text.append(join(lines, copied, end)).toString();
    }

    private static String join(List<String> lines, int start, int end) {
        return String.join("", lines.subList(start, end));
    }

    private static List<String> splitLines(String text) {
        return AFTER_LINE_END
                .splitAsStream(text)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
