package dev.hookbeans.console.activity;

import dev.hookbeans.store.JournalEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** The geometry of the charts, in percent. Templates render it as SVG, without scripts or inline styles. */
public record ChartLayout(
        int events,
        Instant from,
        Instant to,
        Map<String, Integer> decisions,
        List<Bar> overTime,
        List<Bar> byLatency,
        long medianMicros,
        long p95Micros) {

    /** One rectangle of the chart, which represents {@code count} events with the same {@code decision}. */
    public record Bar(String decision, int count, double x, double y, double width, double height) {}

    /** The interval of one hook execution, in percent of its event's duration. */
    public record TimelineSegment(JournalEntry.HookExecution execution, double start, double width) {}

    private static final int COLUMNS = 48;

    /** The latency axis is logarithmic, from 10 µs to 10 s. */
    private static final int DECADES = 6;

    private static final Comparator<String> DECISION_ORDER =
            Comparator.<String>comparingInt(JournalEntry.DECISIONS::indexOf).thenComparing(Comparator.naturalOrder());

    static ChartLayout of(List<JournalEntry> entries) {
        LongSummaryStatistics times =
                entries.stream().mapToLong(entry -> entry.at().toEpochMilli()).summaryStatistics();
        long span = times.getMax() - times.getMin() + 1;
        long[] micros =
                entries.stream().mapToLong(JournalEntry::micros).sorted().toArray();
        return new ChartLayout(
                entries.size(),
                Instant.ofEpochMilli(times.getMin()),
                Instant.ofEpochMilli(times.getMax()),
                new LinkedHashMap<>(countByDecision(entries)),
                layOutStackedBars(
                        entries, entry -> (int) ((entry.at().toEpochMilli() - times.getMin()) * COLUMNS / span)),
                layOutStackedBars(entries, entry ->
                        (int) ((Math.log10((double) Math.max(entry.micros(), 10)) - 1) * COLUMNS / DECADES)),
                computePercentile(micros, 50),
                computePercentile(micros, 95));
    }

    public static List<TimelineSegment> layOutExecutions(JournalEntry entry) {
        long executionMicros = entry.parts().stream()
                .mapToLong(JournalEntry.HookExecution::micros)
                .sum();
        long total = Math.max(1, Math.max(executionMicros, entry.micros()));
        List<TimelineSegment> segments = new ArrayList<>();
        double start = 0;
        for (JournalEntry.HookExecution part : entry.parts()) {
            double width = 100.0 * part.micros() / total;
            segments.add(new TimelineSegment(part, Math.min(start, 99), Math.max(width, 1)));
            start += width;
        }
        return segments;
    }

    /** Returns a percentile of {@code sorted} by the nearest-rank method, so the result is a measured value. */
    public static long computePercentile(long[] sorted, int percent) {
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }

    private static List<Bar> layOutStackedBars(List<JournalEntry> entries, ToIntFunction<JournalEntry> columnOf) {
        Map<Integer, List<JournalEntry>> columns = new TreeMap<>();
        for (JournalEntry entry : entries) {
            columns.computeIfAbsent(Math.min(columnOf.applyAsInt(entry), COLUMNS - 1), column -> new ArrayList<>())
                    .add(entry);
        }
        int maxCount = columns.values().stream().mapToInt(List::size).max().orElse(1);
        double width = 100.0 / COLUMNS;
        List<Bar> bars = new ArrayList<>();
        columns.forEach((column, members) -> {
            double top = 100;
            for (Map.Entry<String, Integer> decisionCount :
                    countByDecision(members).entrySet()) {
                double height = 100.0 * decisionCount.getValue() / maxCount;
                top -= height;
                bars.add(new Bar(
                        decisionCount.getKey(), decisionCount.getValue(), column * width, top, width * 0.8, height));
            }
        });
        return bars;
    }

    private static Map<String, Integer> countByDecision(List<JournalEntry> entries) {
        Map<String, Integer> counts = new TreeMap<>(DECISION_ORDER);
        entries.forEach(entry -> counts.merge(entry.decision(), 1, Integer::sum));
        return counts;
    }
}
