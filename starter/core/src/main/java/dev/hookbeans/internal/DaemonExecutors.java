package dev.hookbeans.internal;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Creates executors whose daemon threads do not keep the host application alive. */
public final class DaemonExecutors {

    private DaemonExecutors() {}

    /**
     * Returns a cached pool of threads called {@code name}. They use the caller's context class loader, as a Boot jar
     * requires.
     */
    public static ExecutorService newCachedPool(String name) {
        ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
        return Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            thread.setContextClassLoader(classLoader);
            return thread;
        });
    }
}
