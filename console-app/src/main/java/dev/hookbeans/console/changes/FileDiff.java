package dev.hookbeans.console.changes;

import dev.hookbeans.document.EditPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The masked diff of one file in a plan, parsed into lines. */
record FileDiff(Path file, boolean created, boolean deleted, List<Line> lines) {

    /** One line of the diff. Its kind is {@code added}, {@code removed}, {@code same} or {@code gap}. */
    record Line(
            String kind, @Nullable Integer before, @Nullable Integer after, String text) {}

    private static final Pattern HUNK = Pattern.compile("@@ -(\\d+),\\d+ \\+(\\d+),\\d+ @@");

    static List<FileDiff> of(EditPlan plan) {
        String diff = plan.diff();
        List<Path> files = new ArrayList<>(plan.files());
        files.addAll(plan.listExcludeFiles());
        List<MatchResult> headers = new ArrayList<>();
        int from = 0;
        for (Path file : files) {
            String name = "(?:(/dev/null)|" + Pattern.quote(file.toString()) + ")";
            Matcher header = Pattern.compile("(?md)^--- " + name + "\n\\+\\+\\+ " + name + "\n")
                    .matcher(diff);
            if (!header.find(from)) {
                throw new IllegalStateException("The plan's diff has no header for " + file);
            }
            headers.add(header.toMatchResult());
            from = header.end();
        }
        List<FileDiff> diffs = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            MatchResult header = headers.get(i);
            String body = diff.substring(
                    header.end(), i + 1 < files.size() ? headers.get(i + 1).start() : diff.length());
            diffs.add(new FileDiff(files.get(i), header.group(1) != null, header.group(2) != null, parseLines(body)));
        }
        return diffs;
    }

    private long countLines(String kind) {
        return lines.stream().filter(line -> line.kind().equals(kind)).count();
    }

    public long getAddedCount() {
        return countLines("added");
    }

    public long getRemovedCount() {
        return countLines("removed");
    }

    private static List<Line> parseLines(String body) {
        List<Line> lines = new ArrayList<>();
        int before = 0;
        int after = 0;
        for (String line : body.split("\r?\n", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (hunk.matches()) {
                before = Math.max(1, Integer.parseInt(hunk.group(1)));
                after = Math.max(1, Integer.parseInt(hunk.group(2)));
                if (!lines.isEmpty()) {
                    lines.add(new Line("gap", null, null, "…"));
                }
            } else if (!line.isEmpty()) {
                String text = line.substring(1);
                lines.add(
                        switch (line.charAt(0)) {
                            case '+' -> new Line("added", null, after++, text);
                            case '-' -> new Line("removed", before++, null, text);
                            case ' ' -> new Line("same", before++, after++, text);
                            default -> new Line("gap", null, null, line.replace("\\ ", ""));
                        });
            }
        }
        return lines;
    }
}
