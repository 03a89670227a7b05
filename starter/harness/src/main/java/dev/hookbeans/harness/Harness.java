package dev.hookbeans.harness;

import dev.hookbeans.UserEnvironment;

/**
 * The harness of one user, for all of that user's projects. Pass it to {@code HarnessHooks} to get its hooks. Creating
 * an instance reads no files, and changes to a project's settings or packs take effect without a restart.
 */
public final class Harness {

    private final UserEnvironment environment;

    /** Creates the harness of the user whose home and state directories {@code environment} resolves. */
    public Harness(UserEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the environment whose state directory stores the projects that the harness is enabled for. */
    public UserEnvironment environment() {
        return environment;
    }
}
