package dev.hookbeans.dispatch;

import dev.hookbeans.Limits;
import dev.hookbeans.internal.DaemonExecutors;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;

/**
 * The thread pool for hooks. Java cannot kill a thread, so threads that ignore their interrupt are counted as stuck.
 */
final class HookExecutor implements AutoCloseable {

    /**
     * The key of a stuck-thread quota. Quotas are per caller, so that one caller's input cannot disable a guard for the
     * others.
     */
    private record QuotaKey(Hook hook, Optional<String> caller) {}

    private final Map<Task, QuotaKey> stuckTasks = new ConcurrentHashMap<>();
    private final ExecutorService threads = DaemonExecutors.newCachedPool("hookbeans-hook");

    private volatile boolean heapExhausted;

    HookExecutor() {
        ChildProcesses.enableTracking();
    }

    /**
     * Checks whether the heap is still exhausted after an {@link OutOfMemoryError}, to distinguish a leak from one
     * oversized allocation.
     */
    void checkHeap() {
        Runtime runtime = Runtime.getRuntime();
        runtime.gc();
        heapExhausted = runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2;
    }

    Task start(Runnable work) {
        Task task = new Task(work);
        threads.execute(task);
        return task;
    }

    void abandonTask(Task worker, Hook hook, HookCall call) {
        stuckTasks.put(worker, new QuotaKey(hook, call.caller()));
        worker.cancel(true);
        if (worker.returned) {
            stuckTasks.remove(worker);
        }
    }

    /** Whether {@code hook} has exhausted its quota of stuck threads, and must fail without being invoked. */
    boolean isStuck(Hook hook, HookCall call) {
        return !stuckTasks.isEmpty() && isQuotaExhausted(new QuotaKey(hook, call.caller()));
    }

    boolean hasStuckHook() {
        return heapExhausted || stuckTasks.values().stream().anyMatch(this::isQuotaExhausted);
    }

    private boolean isQuotaExhausted(QuotaKey quotaKey) {
        return stuckTasks.values().stream().filter(quotaKey::equals).count() >= Limits.STUCK_CALLS;
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    final class Task extends FutureTask<Boolean> {

        private volatile boolean returned;

        Task(Runnable work) {
            super(work, true);
        }

        @Override
        public void run() {
            super.run();
            returned = true;
            stuckTasks.remove(this);
        }
    }
}
