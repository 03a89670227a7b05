package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code doctor DIRECTORY}: compares one {@code hookbeans doctor} process for a directory of plugins with one {@code
 * claude plugin validate} process per plugin. Doctor must report an error for each plugin that the validator rejects.
 */
final class DoctorBenchmark implements Benchmark {

    private static final int ROUNDS = 7;

    @Override
    public void run(Path directory, List<String> arguments) throws Exception {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException("The first argument must be a directory of plugins.");
        }
        try (TestEnvironment testEnvironment = TestEnvironment.offline(directory)) {
            List<String> doctor = List.of(
                    "env",
                    "JAVA_TOOL_OPTIONS=-Xmx256m",
                    CommandBenchmark.installLauncher(testEnvironment),
                    "doctor",
                    "--format=json",
                    Path.of(arguments.getFirst()).toAbsolutePath().toString());
            String expected = testEnvironment.run(doctor).out();
            Map<String, Boolean> hasError = new HashMap<>();
            JsonMapper.shared()
                    .readTree(expected)
                    .path("targets")
                    .forEach(target -> hasError.put(
                            target.path("path").asString(),
                            target.findValuesAsString("severity").contains("error")));
            List<String> plugins = new ArrayList<>(hasError.keySet());
            Collections.shuffle(plugins);

            // The runs are interleaved, so that changes in system load affect both equally.
            List<Double> doctorNanos = new ArrayList<>();
            double validatorNanos = 0;
            int rejectedCount = 0;
            for (int i = 0; i < plugins.size(); i++) {
                long start = System.nanoTime();
                int exitCode = testEnvironment
                        .run(List.of(RepositoryFiles.resolveClaude().toString(), "plugin", "validate", plugins.get(i)))
                        .exitCode();
                validatorNanos += (double) (System.nanoTime() - start);
                rejectedCount += exitCode == 0 ? 0 : 1;
                require(
                        exitCode == 0 || hasError.getOrDefault(plugins.get(i), false),
                        "Doctor reports no error for the invalid plugin " + plugins.get(i));
                if (i % Math.max(1, plugins.size() / ROUNDS) == 0) {
                    start = System.nanoTime();
                    String output = testEnvironment.run(doctor).out();
                    doctorNanos.add((double) (System.nanoTime() - start));
                    require(output.equals(expected), "Doctor's output differs from that of its first run");
                }
            }
            double median = InterleavedTimer.computePercentile(doctorNanos, 50);
            System.out.printf(
                    Locale.ROOT,
                    "%d plugins%n  claude plugin validate, each: %s, fails %d%n  doctor, median of %d: %s, fails %d%n  %.1fx faster%n",
                    plugins.size(),
                    InterleavedTimer.formatDuration(validatorNanos),
                    rejectedCount,
                    doctorNanos.size(),
                    InterleavedTimer.formatDuration(median),
                    Collections.frequency(hasError.values(), true),
                    validatorNanos / median);
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }
}
