package dev.hookbeans.dispatch;

import java.time.Duration;
import java.util.List;

/**
 * The configuration of a dispatcher.
 *
 * @param application the name used in the journal, in messages and as the namespace of session state
 * @param timeout the default timeout of one hook
 * @param stopBlockLimit the maximum number of consecutive stops that hooks may block
 * @param recoveryInstructions recovery instructions, appended to the reason of each denial caused by a failure
 */
public record DispatchOptions(String application, Duration timeout, int stopBlockLimit, String recoveryInstructions) {

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    public static final int DEFAULT_STOP_BLOCK_LIMIT = 3;

    public static DispatchOptions of(String application) {
        return new DispatchOptions(
                application,
                DEFAULT_TIMEOUT,
                DEFAULT_STOP_BLOCK_LIMIT,
                "Tell the user, who can fix the hook or remove it from the agent's settings.");
    }

    public DispatchOptions withRecoveryInstructions(String recoveryInstructions) {
        return new DispatchOptions(application, timeout, stopBlockLimit, recoveryInstructions);
    }

    public Duration getTimeout(Hook hook) {
        return hook.timeout() == null ? timeout : hook.timeout();
    }

    /**
     * Returns the total timeout for {@code hooks}: the longest timeout plus the default one, so that the remaining
     * hooks can run after the slowest has timed out.
     */
    public Duration getTotalTimeout(List<Hook> hooks) {
        Duration longest = timeout;
        for (Hook hook : hooks) {
            longest = getTimeout(hook).compareTo(longest) > 0 ? getTimeout(hook) : longest;
        }
        return longest.plus(timeout);
    }

    /** Formats the reason for denying a call that the guards could not evaluate because of {@code cause}. */
    public String formatDenialReason(String cause) {
        return "Hookbeans (" + application + ") refused this because it could not be checked: " + cause + ". "
                + recoveryInstructions;
    }

    /** Formats the reason for withholding a tool's output that could not be checked because of {@code cause}. */
    public String formatWithheldCause(String cause) {
        return "Hookbeans (" + application + ") could not check this tool's output: " + cause + ". "
                + recoveryInstructions;
    }
}
