package dev.hookbeans.dispatch;

import dev.hookbeans.event.Answer;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/**
 * Wraps the execution of hooks, for concerns such as tracing, logging context or exemptions. In a Spring application,
 * declare it as a bean; the one with the lowest {@code @Order} is outermost.
 */
@FunctionalInterface
public interface HookInterceptor {

    /**
     * Wraps one hook, on that hook's thread and within its timeout. An exception counts as a failure of the hook.
     *
     * @param next runs the remaining interceptors and then the hook
     */
    Answer interceptHook(Hook hook, HookCall call, Callable<Answer> next) throws Exception;

    /**
     * Wraps all hooks of one event, on the thread that received it and without a timeout. An exception is handled like
     * unreadable input: a guarded call is denied.
     *
     * @param next runs the remaining interceptors and then the hooks, and returns their merged answer
     */
    default Answer interceptEvent(HookCall call, Supplier<Answer> next) {
        return next.get();
    }
}
