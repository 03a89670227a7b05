package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures {@code hooks replay} on a transcript and on one a tenth its size. The argument is the size in MB. */
final class ReplayBenchmark implements Benchmark {

    private static final String HEAP = "-Xmx48m";
    private static final int CALLS_PER_DENIAL = 100;

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        long bytes = (arguments.isEmpty() ? 100 : Long.parseLong(arguments.getFirst())) * 1_000_000;
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            measureReplay(testEnvironment, bytes / 10);
            measureReplay(testEnvironment, bytes);
        }
    }

    private static void measureReplay(TestEnvironment testEnvironment, long bytes) throws Exception {
        Path transcript = testEnvironment.getRoot().resolve("transcript.jsonl");
        Path output = testEnvironment.getRoot().resolve("output.txt");
        int callCount = writeTranscript(transcript, bytes);
        List<String> command = new ArrayList<>(TestEnvironment.buildJavaJarCommand(
                HookBenchmarkFixture.POLICY_JAR, "hooks", "replay", transcript.toString(), "--policy.beans=10"));
        command.addAll(1, List.of(HEAP, "--enable-native-access=ALL-UNNAMED"));
        long startNanos = System.nanoTime();
        Process process = testEnvironment.start(testEnvironment
                .createProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile()));
        long peakKilobytes = 0;
        while (!process.waitFor(Duration.ofMillis(50))) {
            peakKilobytes = Math.max(peakKilobytes, readPeakKilobytes(process));
        }
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        String expected = Math.ceilDiv(callCount, CALLS_PER_DENIAL) + " would be stopped";
        if (process.exitValue() != 0 || !Files.readString(output).contains("; " + expected)) {
            throw new IllegalStateException("Expected '" + expected + "' in:\n" + Files.readString(output));
        }
        System.out.printf(
                "%d MB, %d tool calls, %s: %.1f s, peak resident %d MB%n",
                bytes / 1_000_000, callCount, HEAP, seconds, peakKilobytes * 1024 / 1_000_000);
    }

    /** Writes tool calls with results of 4 kB, and returns their count. */
    private static int writeTranscript(Path file, long bytes) throws IOException {
        int callCount = 0;
        try (Writer writer = Files.newBufferedWriter(file)) {
            for (long written = 0; written < bytes; callCount++) {
                String lines = """
                        {"type":"assistant","sessionId":"s%d","message":{"content":[\
                        {"type":"tool_use","id":"t%d","name":"Bash","input":{"command":"%s build/%2$d"}}]}}
                        {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t%2$d","content":"%s"}]}}
                        """.formatted(
                                callCount / 200,
                                callCount,
                                callCount % CALLS_PER_DENIAL == 0 ? "echo forbidden-1" : "ls",
                                "x".repeat(4000));
                writer.write(lines);
                written += lines.length();
            }
        }
        return callCount;
    }

    private static long readPeakKilobytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0; // The process has just exited.
        }
    }
}
