package dev.hookbeans.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/**
 * Measures several candidates. Each round runs each once in random order, so that changes in system load affect all
 * equally. Ratios are relative to the first candidate.
 */
final class InterleavedTimer {

    /** A candidate that measures its own duration, to exclude setup work. */
    interface SelfTimedCandidate {
        double measureNanos() throws Exception;
    }

    private final String title;
    private final Map<String, SelfTimedCandidate> candidates = new LinkedHashMap<>();

    InterleavedTimer(String title) {
        this.title = title;
    }

    /** Adds a candidate. Each result is validated outside the measured time, and an invalid one aborts the run. */
    <T> InterleavedTimer add(String name, Callable<T> work, Predicate<? super T> isExpected) {
        return addSelfTimed(name, () -> {
            long start = System.nanoTime();
            T result = work.call();
            long nanos = System.nanoTime() - start;
            if (!isExpected.test(result)) {
                throw new IllegalStateException(name + " returned an unexpected result: " + result);
            }
            return (double) nanos;
        });
    }

    InterleavedTimer addSelfTimed(String name, SelfTimedCandidate candidate) {
        candidates.put(name, candidate);
        return this;
    }

    /** Prints the results, and returns the median of each candidate in nanoseconds. */
    Map<String, Double> run(int warmUpRounds, int rounds) throws Exception {
        Map<String, List<Double>> times = new LinkedHashMap<>();
        candidates.keySet().forEach(name -> times.put(name, new ArrayList<>()));
        List<Map.Entry<String, SelfTimedCandidate>> order = new ArrayList<>(candidates.entrySet());
        Random random = new Random();
        for (int round = -warmUpRounds; round < rounds; round++) {
            Collections.shuffle(order, random);
            for (Map.Entry<String, SelfTimedCandidate> candidate : order) {
                double nanos = candidate.getValue().measureNanos();
                if (round >= 0) {
                    times.computeIfAbsent(candidate.getKey(), name -> new ArrayList<>())
                            .add(nanos);
                }
            }
        }
        System.out.printf("%n%s (%d rounds)%n  %-44s %11s %11s %8s%n", title, rounds, "", "median", "p99", "ratio");
        double baselineMedian = computePercentile(times.values().iterator().next(), 50);
        Map<String, Double> medians = new LinkedHashMap<>();
        times.forEach((name, nanos) -> {
            double median = computePercentile(nanos, 50);
            medians.put(name, median);
            System.out.printf(
                    Locale.ROOT,
                    "  %-44s %11s %11s %7.2fx%n",
                    name,
                    formatDuration(median),
                    formatDuration(computePercentile(nanos, 99)),
                    median / baselineMedian);
        });
        return medians;
    }

    static double computePercentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get((values.size() - 1) * percent / 100);
    }

    static String formatDuration(double nanos) {
        return Math.abs(nanos) < 1e6
                ? String.format(Locale.ROOT, "%.1f us", nanos / 1e3)
                : String.format(Locale.ROOT, "%.2f ms", nanos / 1e6);
    }
}
