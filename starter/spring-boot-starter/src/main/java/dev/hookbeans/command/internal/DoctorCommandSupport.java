package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.Baseline;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and execution of a doctor command, shared by {@code hooks doctor} and {@code hookbeans doctor}. */
public final class DoctorCommandSupport {

    public enum Format {
        TEXT,
        JSON,
        SARIF
    }

    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

    @Parameters(
            paramLabel = "PATH",
            description = "A project, plugin or marketplace, or a directory of them. Default: the current one.")
    private List<Path> paths = List.of(Path.of(""));

    @Option(names = "--strict", description = "Fail on warnings too.")
    private boolean strict;

    @Option(names = "--fix", description = "Show and apply every automatic fix. Each can be undone in the console.")
    private boolean fix;

    @Option(names = "--dry-run", description = "With --fix: only show the changes.")
    private boolean dryRun;

    @Option(names = "--baseline", paramLabel = "FILE", description = "Omit the findings that this file accepts.")
    private @Nullable Path baseline;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Accept all present findings in this file.")
    private @Nullable Path newBaseline;

    /**
     * Runs the checks and returns the exit code. With JSON or SARIF output, messages for the user go to {@code err}.
     */
    public int run(Doctor doctor, UserEnvironment environment, Format format, PrintWriter out, PrintWriter err) {
        if (dryRun && (!fix || newBaseline != null)) {
            throw new IllegalArgumentException(
                    "--dry-run requires --fix, and cannot be combined with --write-baseline.");
        }
        PrintWriter notes = format == Format.TEXT ? out : err;
        Baseline accepted = baseline == null ? null : Baseline.read(baseline);
        Examination all = doctor.examine(paths, createProgressListener(err));
        if (dryRun) {
            all.findings().forEach(finding -> finding.fix().ifPresent(plan -> printDiff(plan, notes)));
        } else if (fix) {
            all = doctor.fix(
                    all,
                    plan -> printDiff(plan, notes),
                    failure -> err.println(TextReport.stripControlCharacters("Not fixed: " + failure.getMessage())));
        }
        if (newBaseline != null) {
            Baseline.write(newBaseline, all.findings()).apply(environment);
            accepted = Baseline.read(newBaseline);
        }
        Examination shown = accepted == null ? all : all.excludeAccepted(accepted);
        printReport(shown, all.findings().size() - shown.findings().size(), format, out);
        out.flush();
        err.flush();
        return shown.hasFailures(strict) ? 1 : 0;
    }

    private static void printReport(Examination examination, int accepted, Format format, PrintWriter out) {
        Path workingDirectory = Path.of("").toAbsolutePath();
        List<Finding> findings = examination.findings();
        if (format == Format.TEXT) {
            TextReport.print(findings, workingDirectory, out);
            String subjects = examination.results().stream()
                    .collect(Collectors.groupingBy(
                            result -> result.target().kind(), TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(kind -> TextReport.formatCount(
                            kind.getValue(), kind.getKey().label()))
                    .collect(Collectors.joining(", "));
            out.println(subjects + ": " + TextReport.formatSummary(findings)
                    + (accepted > 0 ? "; " + accepted + " more in the baseline." : "."));
        } else if (format == Format.JSON) {
            out.println(examination.toJson().toPrettyString());
        } else {

            out.println(examination.toSarif(workingDirectory).toPrettyString());
        }
    }

    private static void printDiff(EditPlan plan, PrintWriter notes) {
        plan.diff().lines().map(TextReport::stripControlCharacters).forEach(notes::println);
        notes.println();
    }

    /** Prints progress at intervals, so that a short run prints none. */
    private static Doctor.ProgressListener createProgressListener(PrintWriter err) {
        long[] lastReportNanos = {System.nanoTime()};
        return (count, total) -> {
            if (System.nanoTime() - lastReportNanos[0] > PROGRESS_INTERVAL.toNanos() && count < total) {
                lastReportNanos[0] = System.nanoTime();
                err.println("Examined " + count + " of " + total + ".");
                err.flush();
            }
        };
    }
}
