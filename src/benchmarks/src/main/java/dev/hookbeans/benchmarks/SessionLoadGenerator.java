package dev.hookbeans.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Simulates concurrent sessions. Each sends its next event as soon as it receives the previous response. */
final class SessionLoadGenerator {

    static final int SESSION_COUNT = 64;

    /** Sends one event of {@code session}, which has already sent {@code sentBefore} events. */
    interface Sender {
        void send(String session, int sentBefore) throws IOException;
    }

    private SessionLoadGenerator() {}

    /** Sends the given total number of events, and returns the nanoseconds until the last response. */
    static double measureNanos(int eventCount, Sender sender) throws InterruptedException, ExecutionException {
        List<Callable<Boolean>> sessions = new ArrayList<>();
        for (int i = 0; i < SESSION_COUNT; i++) {
            String session = "session-" + i;
            sessions.add(() -> {
                for (int sent = 0; sent * SESSION_COUNT < eventCount; sent++) {
                    sender.send(session, sent);
                }
                return true;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(SESSION_COUNT);
        try {
            long start = System.nanoTime();
            for (Future<Boolean> session : threads.invokeAll(sessions)) {
                session.get();
            }
            return (double) (System.nanoTime() - start);
        } finally {
            threads.shutdown();
        }
    }
}
