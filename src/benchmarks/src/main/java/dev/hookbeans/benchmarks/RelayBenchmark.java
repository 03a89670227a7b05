package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Measures the latency of one event through the relay, including process startup, on a newly started daemon. Compares
 * it with equivalent Go, Bun and Node.js hooks for three payload sizes, then compares 1 hook bean with 100.
 */
final class RelayBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            Map<String, String> alternativeHooks = fixture.buildAlternativeHooks();
            String tenBeanEntry =
                    fixture.installApplication("ten", 10).path("command").asString();
            for (int bytes : List.of(400, 50_000, 1_000_000)) {
                InterleavedTimer timer = new InterleavedTimer("One event of " + bytes + " bytes, whole process")
                        .addSelfTimed("Hookbeans, ten beans", () -> fixture.measureHook(tenBeanEntry, bytes));
                alternativeHooks.forEach(
                        (name, command) -> timer.addSelfTimed(name, () -> fixture.measureHook(command, bytes)));
                timer.run(5, bytes == 400 ? 150 : 40);
            }
            String oneBeanEntry =
                    fixture.installApplication("one", 1).path("command").asString();
            String hundredBeanEntry =
                    fixture.installApplication("hundred", 100).path("command").asString();
            new InterleavedTimer("More beans")
                    .addSelfTimed("1 bean", () -> fixture.measureHook(oneBeanEntry, 400))
                    .addSelfTimed("100 beans", () -> fixture.measureHook(hundredBeanEntry, 400))
                    .run(20, 150);
        }
    }
}
