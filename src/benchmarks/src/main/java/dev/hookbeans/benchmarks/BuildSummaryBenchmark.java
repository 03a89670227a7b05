package dev.hookbeans.benchmarks;

import dev.hookbeans.java.internal.summary.BuildFailure;
import dev.hookbeans.java.internal.summary.BuildLog;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code build-summary}: the size of the summary of each captured log, and whether it has every failure. */
final class BuildSummaryBenchmark implements Benchmark {

    /** The root of the project in the captured logs. */
    private static final String CAPTURED_ROOT = "/home/dev/shop";

    /** The shell functions print this line before the summary. */
    private static final String LOG_LINE = "Hookbeans summary. Full log: /tmp/hookbeans-build.XXXXXX\n";

    /** A captured build log and its expected number of failures. */
    private record Sample(String name, int failureCount) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("maven-tests", 7),
            new Sample("maven-compile", 2),
            new Sample("maven-offline", 1),
            new Sample("maven-no-network", 1),
            new Sample("maven-success", 0),
            new Sample("gradle-tests-full", 7),
            new Sample("gradle-tests", 7),
            new Sample("gradle-compile", 2),
            new Sample("gradle-offline", 1),
            new Sample("gradle-success", 0));

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        for (String name : List.of("pricing/Price", "pricing/PriceTests", "web/SetupTests", "web/ShopTests")) {
            Path source = scratch.resolve("com/example/" + name + ".java");
            Files.createDirectories(source.resolveSibling(""));
            Files.createFile(source);
        }
        System.out.printf("%-20s %8s %8s %6s %s%n", "Log", "Chars", "Summary", "Ratio", "Failures");
        for (Sample sample : SAMPLES) {
            String text = Files.readString(RepositoryFiles.resolveFile("src/rig/build-logs/" + sample.name() + ".txt"));
            BuildLog log = BuildLog.parse(
                    text.replace(CAPTURED_ROOT, scratch.toString()).lines(), scratch);
            int exitCode = sample.failureCount() == 0 ? 0 : 1;
            String summary = LOG_LINE + log.formatSummary(exitCode);
            long listedCount = log.failures().stream()
                    .map(BuildFailure::subject)
                    .filter(summary::contains)
                    .count();
            System.out.printf(
                    "%-20s %8d %8d %5.1f%% %d of %d%n",
                    sample.name(),
                    text.length(),
                    summary.length(),
                    100.0 * summary.length() / text.length(),
                    listedCount,
                    sample.failureCount());
        }
    }
}
