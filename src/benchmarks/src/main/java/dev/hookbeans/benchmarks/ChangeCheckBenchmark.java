package dev.hookbeans.benchmarks;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.daemon.internal.DaemonLifecycle;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Compares the check for a newer build, which precedes each event, with the event's total latency. Both follow a pause.
 */
final class ChangeCheckBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        int roundCount = arguments.isEmpty() ? 300 : Integer.parseInt(arguments.getFirst());
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            // In a Maven output directory, the directory and every jar in it are watched.
            Files.createDirectory(testEnvironment.getRoot().resolve("target"));
            String entry =
                    fixture.installApplication("target/ten", 10).path("command").asString();
            var environment =
                    new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
            HookInstallation application = new HookInstallation("ten", environment);
            System.setProperty(
                    "hookbeans.build",
                    application.readBuildStatus().orElseThrow().digest());
            DaemonLifecycle daemon = DaemonLifecycle.of(application).orElseThrow();
            System.clearProperty("hookbeans.build");
            daemon.warmUp();
            var request = new DispatchRequest(AgentProfile.named("claude"), new byte[0], environment);
            List<Double> medians = List.copyOf(new InterleavedTimer("Check for a newer build")
                    .addSelfTimed("one event, whole process", () -> fixture.measureHook(entry, 400))
                    .addSelfTimed("change check", () -> timeCheck(daemon, request))
                    .run(60, roundCount)
                    .values());
            System.out.printf(
                    Locale.ROOT, "  change check: %.1f%% of an event%n", 100 * medians.get(1) / medians.get(0));
        }
    }

    /** Pauses, then returns the duration of one check for a newer build, in nanoseconds. */
    private static double timeCheck(DaemonLifecycle daemon, DispatchRequest request) throws InterruptedException {
        Thread.sleep(20);
        long startNanos = System.nanoTime();
        boolean isReplaced = daemon.findSuccessor(request, Duration.ZERO).isPresent();
        long nanos = System.nanoTime() - startNanos;
        if (isReplaced || !daemon.getProblems().isEmpty()) {
            throw new IllegalStateException("The unchanged jar was reported as changed: " + daemon.getProblems());
        }
        return (double) nanos;
    }
}
