package dev.hookbeans.console.editor;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.hookbeans.console.forms.FormField;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Restores the line endings that a browser normalizes. */
final class TextMerger {

    private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)|(?<=\r)(?!\n)");

    private TextMerger() {}

    /**
     * Returns {@code typed} with the line endings of {@code original} on unchanged lines, and the file's default ending
     * on the others.
     */
    static String restoreLineEndings(String original, String typed, String defaultLineEnding) {
        List<String> lines = splitLines(original);
        List<String> normalizedLines =
                lines.stream().map(FormField::normalizeLineEndings).toList();
        List<AbstractDelta<String>> edits = DiffUtils.diff(
                        normalizedLines, splitLines(FormField.normalizeLineEndings(typed)))
                .getDeltas();
        return applyDeltas(lines, edits, defaultLineEnding);
    }

    private static String applyDeltas(List<String> lines, List<AbstractDelta<String>> edits, String lineFeed) {
        List<String> result = new ArrayList<>();
        int copied = 0;
        for (AbstractDelta<String> edit : edits) {
            result.addAll(lines.subList(copied, edit.getSource().getPosition()));
            edit.getTarget().getLines().forEach(line -> result.add(line.replace("\n", lineFeed)));
            copied = edit.getSource().last() + 1;
        }
        result.addAll(lines.subList(copied, lines.size()));
        return String.join("", result);
    }

    private static List<String> splitLines(String text) {
        return AFTER_LINE_END
                .splitAsStream(text)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
