package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats findings as text, each with its source line. */
public final class TextReport {

    private static final int WIDTH = 140;

    private TextReport() {}

    /** Prints {@code findings} to {@code out}. Paths under {@code base} are printed relative to it. */
    public static void print(List<Finding> findings, Path base, PrintWriter out) {
        SourceLineReader sources = new SourceLineReader();
        for (Finding finding : findings) {
            Origin origin = finding.origin();
            String severity = finding.severity().name().toLowerCase(Locale.ROOT);
            String location =
                    SourceLineReader.formatPath(origin.file(), base) + ":" + origin.line() + ":" + origin.column();
            out.println(stripControlCharacters(location + ": " + severity + " [" + finding.code() + "]"));
            out.println(stripControlCharacters("  " + finding.message()));
            String line = sources.readLine(origin);
            if (line.strip().length() > 3) {
                out.println(stripControlCharacters(
                        "  " + origin.line() + " | " + truncateAroundColumn(line, origin.column())));
            }
            out.println(stripControlCharacters(
                    "  " + finding.action() + (finding.fix().isPresent() ? " (doctor --fix does this.)" : "")));
            out.println();
        }
    }

    /** Returns the counts by severity, such as {@code 1 error, 2 warnings, 0 notes}. */
    public static String formatSummary(List<Finding> findings) {
        return Stream.of(Severity.values())
                .map(severity -> formatCount(
                        findings.stream()
                                .filter(finding -> finding.severity() == severity)
                                .count(),
                        severity == Severity.INFO ? "note" : severity.name().toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining(", "));
    }

    /** Returns {@code number} and the pluralized {@code noun}, such as {@code 3 plugins}. */
    public static String formatCount(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Replaces the control and bidirectional characters in untrusted {@code line} with spaces, for terminal output. */
    public static String stripControlCharacters(String line) {
        return line.replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t]]", " ");
    }

    private static String truncateAroundColumn(String line, int column) {
        if (line.strip().length() <= WIDTH) {
            return line.strip();
        }
        int from = Math.max(0, Math.min(column - WIDTH / 4, line.length() - WIDTH));
        int to = Math.min(line.length(), from + WIDTH);
        return (from > 0 ? "…" : "") + line.substring(from, to).strip() + (to < line.length() ? "…" : "");
    }
}
