package dev.hookbeans.java.internal.summary;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The failures and test counts that were parsed from a Maven or Gradle log.
 *
 * @param testCount the tests that the log counts; Gradle counts only the tasks that have a failure
 * @param failedTestCount the counted tests that failed, without those that passed when they were repeated
 * @param lastLines the end of the log, for a failure in an unknown format
 */
public record BuildLog(List<BuildFailure> failures, int testCount, int failedTestCount, List<String> lastLines) {

    /** The summary length beyond which a failure is listed without its details. */
    private static final int DETAILED_CHARS = 6_000;

    /**
     * The summary length beyond which failures are only counted. The agent truncates a failure's output at 10,000
     * characters.
     */
    private static final int MAX_CHARS = 9_000;

    /** Parses the log of a build of the project in {@code root}. */
    public static BuildLog parse(Stream<String> lines, Path root) {
        BuildLogParser parser = new BuildLogParser(root);
        lines.forEachOrdered(parser::accept);
        return parser.finish();
    }

    /** Returns the failures of a build that ended with {@code exitCode}. It is not empty unless that is 0. */
    public List<BuildFailure> findFailures(int exitCode) {
        if (exitCode == 0) {
            // A build can be configured to ignore failed tests.
            return failures.stream()
                    .filter(failure -> failedTestCount > 0 && failure.kind() == BuildFailure.Kind.TEST)
                    .toList();
        }
        return failures.isEmpty()
                ? List.of(new BuildFailure(BuildFailure.Kind.BUILD, "The log ends with:", lastLines))
                : failures;
    }

    /** Formats the result and the failures of a build that ended with {@code exitCode}. */
    public String formatSummary(int exitCode) {
        String result = exitCode == 0 ? "BUILD SUCCESS" : "BUILD FAILURE";
        String counts = testCount == 0 ? "" : ", tests run: " + testCount + ", failed: " + failedTestCount;
        return (result + counts + "\n" + formatFailures(findFailures(exitCode))).strip();
    }

    /** Formats {@code failures}. Those with equal details, such as one broken application context, share them. */
    public static String formatFailures(List<BuildFailure> failures) {
        Map<List<String>, List<BuildFailure>> groups = new LinkedHashMap<>();
        failures.forEach(failure -> groups.computeIfAbsent(failure.details(), _ -> new ArrayList<>())
                .add(failure));
        StringBuilder text = new StringBuilder();
        int omittedCount = 0;
        for (List<BuildFailure> group : groups.values()) {
            boolean detailed = text.length() < DETAILED_CHARS;
            StringBuilder details = new StringBuilder();
            if (detailed) {
                group.getFirst().details().forEach(line -> details.append("  " + line + "\n"));
            }
            for (BuildFailure failure : group) {
                if (text.length() + details.length() > MAX_CHARS && !failure.equals(failures.getFirst())) {
                    omittedCount++;
                } else {
                    text.append(failure.kind() == BuildFailure.Kind.TEST ? "FAILED " : "")
                            .append(failure.subject())
                            .append('\n');
                }
            }
            text.append(details);
        }
        return (text + (omittedCount == 0 ? "" : omittedCount + " more failures are in the full log.")).strip();
    }
}
