package dev.hookbeans.dispatch;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.store.Store;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Handles one event from standard input, for a hook that runs as a command without a daemon.
 *
 * <p>A failed guard prints its denial and exits with 0; any other failure exits with 1. Exit code 2 is used only by
 * events that need it to block, and 130 after an interrupt.
 */
public final class OneShot {

    /** The exit code of a run, with its outcome and its first failure. */
    public record Result(
            int exitCode, Outcome outcome, @Nullable HookException failure) {}

    private OneShot() {}

    /**
     * Implements a hook's {@code main} method, and exits the JVM. It redirects {@code System.out} to standard error,
     * because any other output would invalidate the response.
     *
     * @param args none, or {@code --agent NAME}
     */
    @SuppressWarnings("SystemExitOutsideMain")
    public static void main(String application, String[] args, Hook... hooks) {
        OutputStream stdout = redirectStdout();
        if (args.length != 0 && (args.length != 2 || !args[0].equals("--agent"))) {
            throw new IllegalArgumentException("Usage: " + application + " [--agent NAME] < event.json");
        }
        AgentProfile agent = AgentProfile.named(args.length == 0 ? "claude" : args[1]);
        UserEnvironment environment = UserEnvironment.system();
        int exitCode;
        try (Store store = Store.in(environment.stateDir());
                Dispatcher dispatcher = new Dispatcher(List.of(hooks), store, DispatchOptions.of(application))) {
            exitCode = run(dispatcher, agent, environment, System.in, stdout, System.err)
                    .exitCode();
        }
        System.exit(exitCode);
    }

    /** Points {@code System.out} at standard error, and returns the real standard output. */
    public static OutputStream redirectStdout() {
        System.setOut(System.err);
        return new FileOutputStream(FileDescriptor.out);
    }

    /** Dispatches the event read from {@code in}, and writes the response to {@code out} and errors to {@code err}. */
    public static Result run(
            Dispatcher dispatcher,
            AgentProfile agent,
            UserEnvironment environment,
            InputStream in,
            OutputStream out,
            PrintStream err) {
        Outcome outcome = dispatchInput(dispatcher, agent, environment, in);
        HookCommandOutput response = outcome.response();
        HookException failure = outcome.failure().orElse(null);
        try {
            out.write(response.stdout().getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException e) {
            err.println("Hookbeans: cannot write the answer: " + e.getMessage());
            return new Result(1, outcome, new HookException(Kind.WRITE, "cannot write the answer", e));
        }
        err.print(response.stderr());
        if (failure == null || response.exitCode() != 0) {
            return new Result(response.exitCode(), outcome, failure);
        }
        err.println("Hookbeans: " + failure.getMessage() + ".");
        // Some agents ignore the output of a failed command, so a binding decision exits with 0.
        boolean binding = outcome.answer().verdict() != DecisionType.PASS
                || outcome.answer().fields().containsKey(Field.UPDATED_INPUT)
                || outcome.answer().fields().containsKey(Field.UPDATED_OUTPUT);
        return new Result(failure.kind() == Kind.INTERRUPTED ? 130 : binding ? 0 : 1, outcome, failure);
    }

    private static Outcome dispatchInput(
            Dispatcher dispatcher, AgentProfile agent, UserEnvironment environment, InputStream in) {
        try {
            return dispatcher.dispatch(new DispatchRequest(agent, in.readNBytes(Limits.EVENT_BYTES + 1), environment));
        } catch (IOException e) {
            HookException cause = new HookException(Kind.READ, "standard input cannot be read", e);
            return dispatcher.dispatchUnread(new DispatchRequest(agent, new byte[0], environment), cause, _ -> {});
        }
    }
}
