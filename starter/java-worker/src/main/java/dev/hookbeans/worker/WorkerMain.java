package dev.hookbeans.worker;

import dev.hookbeans.worker.WorkerProtocol.Compile;
import dev.hookbeans.worker.WorkerProtocol.Format;
import dev.hookbeans.worker.WorkerProtocol.Response;
import dev.hookbeans.worker.WorkerProtocol.Skipped;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** The entry point of the worker JVM. It handles requests one at a time, until standard input is closed. */
public final class WorkerMain {

    /**
     * The marker that precedes the responses on standard output, where the JVM or an agent may already have printed
     * text.
     */
    public static final int READY_MARKER = 0;

    private WorkerMain() {}

    /** Runs the request loop. The only argument is the directory for the output of annotation processors. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        OutputStream responses = new BufferedOutputStream(System.out);
        InputStream requests = System.in;
        System.setOut(System.err);
        // Ends a worker that is stuck in a request when its parent exits.
        Thread watchdog = new Thread(() -> ProcessHandle.current().parent().ifPresent(parent -> {
            parent.onExit().join();
            Runtime.getRuntime().halt(1);
        }));
        watchdog.setDaemon(true);
        watchdog.start();
        FormatterRunner formatter = new FormatterRunner();
        CompileChecker checker = new CompileChecker(Path.of(arguments[0]));
        responses.write(READY_MARKER);
        responses.flush();
        while (true) {
            Object request;
            try {
                request = new ObjectInputStream(requests).readObject();
            } catch (EOFException e) {
                // A processor or formatter may have left a non-daemon thread.
                System.exit(0);
                return;
            }
            Response response;
            try {
                response =
                        request instanceof Format format ? formatter.format(format) : checker.check((Compile) request);
            } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
                response = new Skipped(describeRootCause(e));
            }
            ObjectOutputStream output = new ObjectOutputStream(responses);
            output.writeObject(response);
            output.flush();
        }
    }

    private static String describeRootCause(Throwable failure) {
        return failure.getCause() == null ? failure.toString() : describeRootCause(failure.getCause());
    }
}
