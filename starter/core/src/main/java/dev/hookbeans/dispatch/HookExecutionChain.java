package dev.hookbeans.dispatch;

import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.internal.WithheldOutput;
import dev.hookbeans.internal.LocaleDiagnostics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the hooks of one event sequentially on a worker thread, while the calling thread enforces the timeouts. If a
 * hook times out, its worker is abandoned and a new one runs the remaining hooks. This needs one thread handoff per
 * event instead of one per hook.
 */
final class HookExecutionChain {

    private final List<Hook> hooks;
    private final DispatchOptions options;
    private final HookExecutor executor;
    private final InterceptorChain interceptors;
    private final List<HookExecution> executions = new ArrayList<>();
    /**
     * A latch instead of {@code wait()}: an inflated monitor allocates native memory per event, which is freed slowly.
     */
    private final CountDownLatch finished = new CountDownLatch(1);

    private HookExecutor.@Nullable Task worker;
    private ChildProcesses processes = new ChildProcesses();
    private HookCall call;
    private long hookStartNanos = System.nanoTime();
    private int currentWorkerId;

    HookExecutionChain(
            List<Hook> hooks,
            HookCall call,
            DispatchOptions options,
            HookExecutor executor,
            InterceptorChain interceptors) {
        this.interceptors = interceptors;
        this.hooks = call.caller().isEmpty()
                ? hooks
                : hooks.stream().filter(hook -> !hook.isBuiltIn()).toList();
        this.call = call;
        this.options = options;
        this.executor = executor;
    }

    /**
     * Returns one execution per hook, even after failures. The deadline starts at the given {@link System#nanoTime()}.
     */
    List<HookExecution> run(long startNanos) {
        long deadlineNanos = startNanos + options.getTotalTimeout(hooks).toNanos();
        // Polling at the shortest timeout detects any hook's timeout without a signal from the worker.
        long shortestTimeoutNanos = hooks.stream()
                .mapToLong(hook -> options.getTimeout(hook).toNanos())
                .min()
                .orElse(0);
        try {
            long remainingNanos = enforceTimeouts(deadlineNanos);
            while (remainingNanos > 0
                    && !finished.await(Math.min(remainingNanos, shortestTimeoutNanos), TimeUnit.NANOSECONDS)) {
                remainingNanos = enforceTimeouts(deadlineNanos);
            }
        } catch (InterruptedException _) {
            synchronized (this) {
                abandonWorker();
                failRemainingHooks(Kind.INTERRUPTED, "was interrupted");
            }
            Thread.currentThread().interrupt();
        }
        return List.copyOf(executions);
    }

    /**
     * Fails hooks that timed out, and starts a worker for the rest. Returns the running hook's remaining nanoseconds,
     * or 0 when all hooks are done.
     */
    private synchronized long enforceTimeouts(long deadlineNanos) {
        while (!isDone()) {
            Duration timeout = computeTimeout(getCurrentHook(), deadlineNanos);
            long now = System.nanoTime();
            long remainingNanos = hookStartNanos + timeout.toNanos() - now;
            if (remainingNanos > 0) {
                if (worker == null) {
                    int id = currentWorkerId;
                    worker = executor.start(() -> runWorker(id));
                }
                return remainingNanos;
            }
            abandonWorker();
            if (deadlineNanos - now > 0) {
                failCurrentHook(Kind.TIMEOUT, "did not answer within " + timeout.toMillis() + " ms");
            } else {
                failRemainingHooks(Kind.TIMEOUT, "ran out of time because earlier hooks used up the event's deadline");
            }
        }
        return 0;
    }

    /** Returns the timeout of {@code hook}, reduced if necessary to reserve time for the hooks after it. */
    private Duration computeTimeout(Hook hook, long deadlineNanos) {
        long remainingNanos = deadlineNanos - hookStartNanos;
        long reservedNanos = executions.size() + 1 == hooks.size()
                ? 0
                : Math.min(remainingNanos, options.timeout().toNanos()) / 4;
        return Duration.ofNanos(Math.min(options.getTimeout(hook).toNanos(), remainingNanos - reservedNanos));
    }

    private void runWorker(int id) {
        while (true) {
            Hook hook;
            HookCall effective;
            ChildProcesses hookProcesses = new ChildProcesses();
            synchronized (this) {
                if (isDone()) {
                    break;
                }
                if (id != currentWorkerId) {
                    return;
                }
                hook = getCurrentHook();
                effective = call;
                processes = hookProcesses;
            }
            Answer decision = Answer.PASS;
            HookCall changed = effective;
            HookException failure = null;
            try {
                decision = ScopedValue.where(ChildProcesses.CURRENT, hookProcesses)
                        .call(() -> effective.callAsCurrent(() -> invokeHook(hook, effective)));
                changed = isReportOnly(decision) ? effective : applyUpdates(effective, decision);
            } catch (Throwable thrown) { // Errors too: a missing class must not allow a call.
                failure = toHookException(hook, thrown);
                if (thrown instanceof OutOfMemoryError) {
                    executor.checkHeap();
                }
            }
            synchronized (this) {
                if (id == currentWorkerId) {
                    call = changed;
                    processes = new ChildProcesses();
                    recordExecution(decision, failure);
                } else {
                    hookProcesses.destroyAll(); // Including any that it started after its timeout.
                }
            }
        }
        finished.countDown();
    }

    private Answer invokeHook(Hook hook, HookCall effective) throws Exception {
        if (executor.isStuck(hook, effective)) {
            throw new HookException(Kind.TIMEOUT, "its earlier calls have never returned");
        }
        return interceptors.invokeHook(hook, effective);
    }

    private static boolean isReportOnly(Answer decision) {
        return decision.fields().containsKey(Field.REPORT_ONLY);
    }

    /** Returns {@code call} with the decision's updated input or output applied, for the next hook. */
    private static HookCall applyUpdates(HookCall call, Answer decision) {
        return decision.get(Field.UPDATED_OUTPUT)
                .map(output -> call.event().envelope().with("tool_response", output))
                .or(() -> decision.get(Field.UPDATED_INPUT)
                        .map(input -> call.event().envelope().with("tool_input", input)))
                .map(envelope -> call.withEvent(envelope.toEvent()))
                .orElse(call);
    }

    private static HookException toHookException(Hook hook, Throwable thrown) {
        return thrown instanceof HookException hookException
                ? new HookException(hookException.kind(), hook.name() + " failed: " + hookException.getMessage())
                : new HookException(
                        Kind.HANDLER,
                        hook.name() + " threw " + thrown.getClass().getName() + LocaleDiagnostics.getLocaleHint(thrown),
                        thrown);
    }

    private void abandonWorker() {
        currentWorkerId++;
        if (worker != null && !isDone()) {
            executor.abandonTask(worker, getCurrentHook(), call);
            processes.destroyAll();
        }
        worker = null;
    }

    private void failRemainingHooks(Kind kind, String message) {
        while (!isDone()) {
            failCurrentHook(kind, message);
        }
    }

    private void failCurrentHook(Kind kind, String message) {
        recordExecution(Answer.PASS, new HookException(kind, getCurrentHook().name() + " " + message));
    }

    private void recordExecution(Answer decision, @Nullable HookException failure) {
        Hook hook = getCurrentHook();
        long now = System.nanoTime();
        Duration time = Duration.ofNanos(now - hookStartNanos);
        if (failure != null) {
            Answer fallback = createFallbackDecision(hook, failure);
            call = applyUpdates(call, fallback); // Otherwise a later hook could return a copy of the withheld output.
            executions.add(new HookExecution(hook, fallback, null, failure, time));
        } else if (isReportOnly(decision)) {
            executions.add(new HookExecution(hook, Answer.PASS, decision, null, time));
        } else {
            executions.add(new HookExecution(hook, decision, null, null, time));
        }
        hookStartNanos = now;
    }

    private Answer createFallbackDecision(Hook hook, HookException failure) {
        if (!hook.failsClosed()) {
            return Answer.PASS;
        }
        if (call.event() instanceof PostToolUse event) {
            // Without the exception's message, which may quote the output.
            return WithheldOutput.createAnswer(
                    event.toolName(), options.formatWithheldCause("" + failure.getMessage()));
        }
        return Answer.refusal(hook.event().name(), options.formatDenialReason(StackTraceFormatter.summarize(failure)));
    }

    private Hook getCurrentHook() {
        return hooks.get(executions.size());
    }

    private boolean isDone() {
        return executions.size() == hooks.size();
    }
}
