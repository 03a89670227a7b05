package dev.hookbeans.benchmarks;

import dev.hookbeans.relay.internal.RelayClient;
import dev.hookbeans.relay.internal.RelayEndpoint;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures the daemon's startup time, memory and throughput. The optional argument is the event count. */
final class DaemonBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            String entry = fixture.installApplication("ten", 10).path("command").asString();
            measureStartup(fixture, entry);
            fixture.measureHook(entry, 400);
            RelayEndpoint endpoint = RelayEndpoint.read(
                            fixture.getStateDirectory("ten").resolve("endpoint"))
                    .orElseThrow();
            int eventCount = arguments.isEmpty() ? 300_000 : Integer.parseInt(arguments.getFirst());
            System.out.printf("%nResident memory%n");
            for (int sent = 25_000; sent <= eventCount; sent += 25_000) {
                measureEvents(testEnvironment, endpoint, 25_000, true);
                System.out.printf("  after %,7d events: %s%n", sent, readResidentMemory(endpoint.pid()));
            }
            measureLargeEvents(fixture, entry, endpoint.pid());
            new InterleavedTimer("6,400 events from " + SessionLoadGenerator.SESSION_COUNT + " sessions at once")
                    .addSelfTimed(
                            "a tool that no hook matches, answered {}",
                            () -> measureEvents(testEnvironment, endpoint, 6_400, false))
                    .addSelfTimed("ten beans", () -> measureEvents(testEnvironment, endpoint, 6_400, true))
                    .run(1, 5);
        }
    }

    private static void measureLargeEvents(HookBenchmarkFixture fixture, String entry, long pid) throws Exception {
        String smallEvent = new String(HookBenchmarkFixture.createEvent("session", 400), StandardCharsets.UTF_8);
        for (String tool : List.of("Write", "Bash")) {
            byte[] event = tool.equals("Write")
                    ? HookBenchmarkFixture.createEvent("session", 10_000_000)
                    : smallEvent
                            .replace("-rf build", "-rf " + "x".repeat(10_000_000))
                            .getBytes(StandardCharsets.UTF_8);
            for (int i = 0; i < 8; i++) {
                fixture.measureHook(entry, event);
            }
            System.out.printf("  after eight 10 MB %s events: %s", tool, readResidentMemory(pid));
            Thread.sleep(Duration.ofSeconds(30));
            System.out.printf("; 30 seconds later: %s%n", readResidentMemory(pid));
        }
    }

    private static void measureStartup(HookBenchmarkFixture fixture, String entry) throws Exception {
        TestEnvironment testEnvironment = fixture.testEnvironment();
        System.out.println("\nFirst start: " + InterleavedTimer.formatDuration(fixture.measureHook(entry, 400)));
        // When it is first idle, the daemon writes a class data archive for later starts.
        for (int i = 0;
                i < 240
                        && !Files.readString(fixture.getStateDirectory("ten").resolve("java.args"))
                                .contains(".jsa");
                i++) {
            Thread.sleep(250);
        }
        stopDaemons(testEnvironment);
        List<String> empty = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                createEmptyApplication(testEnvironment).toString());
        new InterleavedTimer("From nothing running, second start onward")
                .addSelfTimed("Hookbeans, to the first answer", () -> {
                    double nanos = fixture.measureHook(entry, 400);
                    stopDaemons(testEnvironment);
                    return nanos;
                })
                .add(
                        "java -jar of an empty Boot application",
                        () -> testEnvironment.run(empty),
                        result -> result.exitCode() == 0)
                .run(1, 9);
    }

    private static void stopDaemons(TestEnvironment testEnvironment) throws InterruptedException {
        testEnvironment.findDaemons().forEach(ProcessHandle::destroy);
        while (!testEnvironment.findDaemons().isEmpty()) {
            Thread.sleep(20);
        }
    }

    private static Path createEmptyApplication(TestEnvironment testEnvironment) throws IOException {
        Path jar = Files.copy(
                HookBenchmarkFixture.POLICY_JAR, testEnvironment.getRoot().resolve("empty.jar"));
        String removedEntryPattern =
                ".*/(BenchmarkHooks.*class|(hookbeans|HikariCP|jackson|sqlite|picocli|snakeyaml-engine|java-diff).*jar)";
        try (FileSystem zip = FileSystems.newFileSystem(jar);
                Stream<Path> entries = Files.walk(zip.getPath("BOOT-INF"))) {
            for (Path entry : entries.filter(path -> path.toString().matches(removedEntryPattern))
                    .toList()) {
                Files.delete(entry);
            }
        }
        return jar;
    }

    private static double measureEvents(
            TestEnvironment testEnvironment, RelayEndpoint endpoint, int events, boolean matchesHooks)
            throws Exception {
        Map<String, String> fields = Map.of(
                "agent",
                "claude",
                "CLAUDE_PROJECT_DIR",
                testEnvironment.getProject().toString());
        String event = new String(HookBenchmarkFixture.createEvent("@SESSION@", 400), StandardCharsets.UTF_8)
                .replace("\"Bash\"", matchesHooks ? "\"Bash\"" : "\"Glob\"");
        return SessionLoadGenerator.measureNanos(events, (session, sentBefore) -> {
            String response = RelayClient.send(
                            endpoint, fields, event.replace("@SESSION@", session), Duration.ofMinutes(1))
                    .stdout();
            if (!response.contains(matchesHooks ? "Not that" : "{}")) {
                throw new IllegalStateException("Wrong answer: " + response);
            }
        });
    }

    private static String readResidentMemory(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MB")
                .findFirst()
                .orElseThrow();
    }
}
