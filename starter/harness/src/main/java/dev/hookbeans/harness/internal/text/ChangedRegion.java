package dev.hookbeans.harness.internal.text;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.algorithm.myers.MyersDiff;
import dev.hookbeans.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The complete lines from the first to the last difference between two texts.
 *
 * @param start the start offset, which is the same in both texts
 */
public record ChangedRegion(String before, String after, int start, int beforeEnd, int afterEnd) {

    public static ChangedRegion between(String before, String after) {
        int minLength = Math.min(before.length(), after.length());
        int prefixLength = 0;
        while (prefixLength < minLength && before.charAt(prefixLength) == after.charAt(prefixLength)) {
            prefixLength++;
        }
        int start = before.lastIndexOf('\n', prefixLength - 1) + 1;
        int suffixLength = 0;
        int suffixLinesLength = 0;
        while (suffixLength < minLength - start
                && before.charAt(before.length() - suffixLength - 1)
                        == after.charAt(after.length() - suffixLength - 1)) {
            if (before.charAt(before.length() - suffixLength - 1) == '\n') {
                suffixLinesLength = suffixLength;
            }
            suffixLength++;
        }
        return new ChangedRegion(
                before, after, start, before.length() - suffixLinesLength, after.length() - suffixLinesLength);
    }

    /** Returns the ranges of the lines that {@code after} adds. Changes to indentation or line endings are ignored. */
    public List<TextRange> findAddedLines() {
        List<String> oldLines = Stream.of(before.substring(start, beforeEnd).split("\n"))
                .map(String::strip)
                .toList();
        Set<String> oldLineSet = new HashSet<>(oldLines);
        List<TextRange> added = new ArrayList<>();
        List<String> shared = new ArrayList<>();
        List<TextRange> sharedRanges = new ArrayList<>();
        int offset = start;
        for (String line : after.substring(start, afterEnd).split("\n", -1)) {
            String stripped = line.strip();
            int from = offset + line.indexOf(stripped);
            TextRange range = new TextRange(from, from + stripped.length());
            if (oldLineSet.contains(stripped)) {
                shared.add(stripped);
                sharedRanges.add(range);
            } else {
                added.add(range);
            }
            offset += line.length() + 1;
        }
        // Only lines that occur in both texts are diffed, which keeps a complete rewrite fast.
        List<String> retainedLines =
                oldLines.stream().filter(new HashSet<>(shared)::contains).toList();
        try {
            for (Change change :
                    new MyersDiff<String>().computeDiff(retainedLines, shared, new EditDistanceLimiter())) {
                added.addAll(sharedRanges.subList(change.startRevised, change.endRevised));
            }
        } catch (StepLimiter.StepLimitExceededException _) {
            added.addAll(sharedRanges);
        }
        added.removeIf(range -> range.start() == range.end());
        added.sort(Comparator.comparingInt(TextRange::start));
        return added;
    }

    /** Aborts a diff whose edit distance exceeds {@link Limits#MOVED_LINES}. */
    private static final class EditDistanceLimiter implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int distance, int max) {
            if (distance > Limits.MOVED_LINES) {
                throw new StepLimiter.StepLimitExceededException("too many lines moved");
            }
        }

        @Override
        public void diffEnd() {}
    }
}
