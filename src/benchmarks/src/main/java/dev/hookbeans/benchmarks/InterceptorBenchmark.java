package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;

/** Compares an installed application with and without an interceptor and observations. Its argument is the round count. */
final class InterceptorBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        int roundCount = arguments.isEmpty() ? 600 : Integer.parseInt(arguments.getFirst());
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            String plainEntry = fixture.installApplication("plain", "policy.observed=false")
                    .path("command")
                    .asString();
            String observedEntry = fixture.installApplication("observed", "policy.observed=true")
                    .path("command")
                    .asString();
            new InterleavedTimer("One event of 400 bytes with ten beans, whole process")
                    .addSelfTimed("No interceptor or registry", () -> fixture.measureHook(plainEntry, 400))
                    .addSelfTimed("An interceptor and observations", () -> fixture.measureHook(observedEntry, 400))
                    .run(roundCount / 4, roundCount);
        }
    }
}
