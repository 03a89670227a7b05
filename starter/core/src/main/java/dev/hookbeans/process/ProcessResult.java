package dev.hookbeans.process;

/**
 * The outcome of a process that a {@link ProcessRunner} started.
 *
 * @param exitCode the exit code, or -1 after a timeout
 * @param stdout the standard output, decoded as UTF-8
 * @param stderr the standard error, decoded as UTF-8
 * @param timedOut whether the process was killed because it exceeded the timeout
 * @param truncated whether the middle of {@code stdout} or {@code stderr} was omitted because of the output limit
 */
public record ProcessResult(int exitCode, String stdout, String stderr, boolean timedOut, boolean truncated) {

    /** Whether the process exited with code 0. */
    public boolean isSuccess() {
        return exitCode == 0;
    }

    /** The standard output followed by the standard error. */
    public String output() {
        return stdout + stderr;
    }
}
