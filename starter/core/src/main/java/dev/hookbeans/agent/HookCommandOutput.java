package dev.hookbeans.agent;

/** The output streams and exit code that a hook command returns to the agent. */
public record HookCommandOutput(String stdout, String stderr, int exitCode) {

    /** Creates a successful result with {@code stdout}, no standard error and exit code 0. */
    public static HookCommandOutput of(String stdout) {
        return new HookCommandOutput(stdout, "", 0);
    }
}
