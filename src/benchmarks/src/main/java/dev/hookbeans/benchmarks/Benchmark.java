package dev.hookbeans.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** A benchmark of one product area. Register each implementation in {@link Benchmarks}. */
interface Benchmark {

    /**
     * Runs the benchmark and prints its results.
     *
     * @param scratch an empty temporary directory, deleted afterwards
     * @param arguments the command-line arguments after the benchmark's name
     */
    void run(Path scratch, List<String> arguments) throws Exception;
}
