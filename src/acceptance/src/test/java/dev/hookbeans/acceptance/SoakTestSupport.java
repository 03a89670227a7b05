package dev.hookbeans.acceptance;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Utilities of the soak tests. {@code -Dsoak.scale=small} lowers the counts, and {@code -Dsoak.seed} sets the seed. */
final class SoakTestSupport {

    static final Duration TIMEOUT = Duration.ofMinutes(2);

    interface Task {
        void run(int index) throws Exception;
    }

    private SoakTestSupport() {}

    static int selectCount(int small, int full) {
        return "small".equals(System.getProperty("soak.scale")) ? small : full;
    }

    static long getSeed() {
        return Long.getLong("soak.seed", 1);
    }

    static Random createRandom() {
        return new Random(getSeed());
    }

    /**
     * Runs {@code task} concurrently for each index, one thread each, and rethrows the failure with the lowest index.
     */
    static void runConcurrently(int taskCount, Task task) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Callable<Object>> callables = IntStream.range(0, taskCount)
                    .<Callable<Object>>mapToObj(index -> () -> {
                        task.run(index);
                        return index;
                    })
                    .toList();
            for (Future<Object> future : threads.invokeAll(callables)) {
                future.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    /** The command line of a JVM with the tests' class path. */
    static List<String> buildJavaCommand(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")),
                        Stream.of(arguments))
                .toList();
    }
}
