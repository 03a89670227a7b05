package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.harness.internal.text.SourceText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The suppression comments of a file: {@code hookbeans-ignore: NAME, NAME} on the match's first line or alone on the
 * line above, and {@code hookbeans-ignore-file: NAME} anywhere. A comment without names suppresses all patterns.
 */
final class Suppressions {

    private static final String MARKER = "hookbeans-ignore";
    private static final Pattern COMMENT =
            Pattern.compile(MARKER + "(-file)?(?![\\w-])(?::? *+(\\w[\\w.-]*+(?: *+, *+\\w[\\w.-]*+)*+))?");
    private static final int FILE_LEVEL = 0;

    private final Map<Integer, Set<String>> namesByLine = new HashMap<>();

    Suppressions(SourceText source) {
        if (!source.contains(MARKER)) {
            return;
        }
        for (Matcher comment = COMMENT.matcher(source.getText()); comment.find(); ) {
            int line = source.getLine(comment.start());
            int lineStart = comment.start() - source.getColumn(comment.start()) + 1;
            if (source.getTextWithoutComments().charAt(comment.start()) != ' ') {
                continue; // In a string, not in a comment.
            }
            boolean alone = source.getTextWithoutComments()
                    .substring(lineStart, comment.start())
                    .isBlank();
            List<String> listed = comment.group(2) == null
                    ? List.of("")
                    : List.of(comment.group(2).replaceAll("(--|\\.)$", "").split(" *, *"));
            for (int target : comment.group(1) != null ? List.of(FILE_LEVEL) : List.of(line, alone ? line + 1 : line)) {
                namesByLine.computeIfAbsent(target, _ -> new HashSet<>()).addAll(listed);
            }
        }
    }

    boolean isSuppressed(String pattern, int line) {
        return IntStream.of(FILE_LEVEL, line)
                .mapToObj(key -> namesByLine.getOrDefault(key, Set.of()))
                .anyMatch(listed -> listed.contains("") || listed.contains(pattern));
    }
}
