package dev.hookbeans.dispatch;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The processes that one call of a hook has started. The JDK does not record which thread started a process, but
 * {@link ProcessBuilder#start()} logs each process ID on that thread.
 */
final class ChildProcesses {

    static final ScopedValue<ChildProcesses> CURRENT = ScopedValue.newInstance();

    private static final Logger PROCESS_LOGGER = Logger.getLogger(ProcessBuilder.class.getName());
    private static final Pattern PID = Pattern.compile("pid: (\\d+)");

    static {
        PROCESS_LOGGER.addHandler(new ProcessStartHandler());
    }

    private final Queue<ProcessHandle> processes = new ConcurrentLinkedQueue<>();

    /**
     * Enables the log handler that records started processes. Called for each dispatcher, because a logging system
     * resets the level when it is initialized.
     */
    static void enableTracking() {
        if (!PROCESS_LOGGER.isLoggable(Level.FINE)) {
            PROCESS_LOGGER.setLevel(Level.FINE);
        }
    }

    /** Kills the processes and their descendants. */
    void destroyAll() {
        for (ProcessHandle process : processes) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private static final class ProcessStartHandler extends Handler {

        @Override
        public void publish(LogRecord record) {
            Matcher pid = PID.matcher(record.getMessage());
            if (CURRENT.isBound() && pid.find()) {
                ProcessHandle.of(Long.parseLong(pid.group(1))).ifPresent(CURRENT.get().processes::add);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
