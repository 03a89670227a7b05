package dev.hookbeans.benchmarks;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Runs one benchmark by name: {@code java -jar benchmarks.jar NAME [ARGUMENT]...}. */
public final class Benchmarks {

    private Benchmarks() {}

    private static Map<String, Supplier<Benchmark>> createBenchmarksByName() {
        Map<String, Supplier<Benchmark>> benchmarks = new TreeMap<>();
        benchmarks.put("look-up", LookupBenchmark::new);
        benchmarks.put("build-summary", BuildSummaryBenchmark::new);
        benchmarks.put("change-check", ChangeCheckBenchmark::new);
        benchmarks.put("console", ConsoleBenchmark::new);
        benchmarks.put("store", StoreBenchmark::new);
        benchmarks.put("tool-call", ToolCallBenchmark::new);
        benchmarks.put("server", ServerBenchmark::new);
        benchmarks.put("command", CommandBenchmark::new);
        benchmarks.put("relay", RelayBenchmark::new);
        benchmarks.put("replay", ReplayBenchmark::new);
        benchmarks.put("interceptors", InterceptorBenchmark::new);
        benchmarks.put("guards", GuardsBenchmark::new);
        benchmarks.put("curl", CurlBenchmark::new);
        benchmarks.put("resident", DaemonBenchmark::new);
        benchmarks.put("doctor", DoctorBenchmark::new);
        benchmarks.put("shell", ShellBenchmark::new);
        benchmarks.put("scaling", ScalingBenchmark::new);
        benchmarks.put("harness", HarnessBenchmark::new);
        benchmarks.put("java-edit", JavaEditBenchmark::new);
        return benchmarks;
    }

    public static void main(String[] args) throws Exception {
        List<String> arguments = List.of(args).subList(Math.min(1, args.length), args.length);
        if (args.length == 2 && args[0].equals("all")) {
            for (String name : createBenchmarksByName().keySet()) {
                run(name, name.equals("doctor") ? arguments : List.of());
            }
        } else if (args.length > 0 && createBenchmarksByName().containsKey(args[0])) {
            run(args[0], arguments);
        } else {
            System.err.println("Give `all` and a directory of plugins, or one of: "
                    + String.join(", ", createBenchmarksByName().keySet()));
            System.exit(2);
        }
    }

    private static void run(String name, List<String> arguments) throws Exception {
        System.out.printf(
                "%n== %s: Java %s, %s, %d cores%n",
                name,
                Runtime.version(),
                System.getProperty("os.name"),
                Runtime.getRuntime().availableProcessors());
        Path scratch = Files.createTempDirectory("hookbeans-benchmark").toRealPath();
        try {
            Objects.requireNonNull(createBenchmarksByName().get(name)).get().run(scratch, arguments);
        } finally {
            OwnerOnlyFiles.delete(scratch);
        }
    }
}
