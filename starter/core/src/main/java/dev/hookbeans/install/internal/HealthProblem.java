package dev.hookbeans.install.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a declared hook does not run, or does not run as it was built.
 *
 * @param file the configuration file with the affected entries; null for a problem of the application itself
 */
public record HealthProblem(Kind kind, @Nullable Path file, String cause, String action) {

    /** What the problem is about. */
    public enum Kind {
        NOT_REGISTERED,
        NOT_WIRED,
        SWITCHED_OFF,
        START_FAILED,
        /** The build that serves is not the latest, or its jar is gone. */
        BUILD_STALE,
        JDK_MISSING,
        VARIABLE_MISSING,
        ENTRIES_OUTDATED,
        /** Committed entries are for a different application that has the same name. */
        ENTRIES_FOREIGN,
        /** Committed entries may or may not be for the installed application. Only sessions are notified. */
        ENTRIES_UNVERIFIED,
        FILE_UNREADABLE,
        /** A setting, a policy or missing trust stops the agent from running the entries. */
        BLOCKED_BY_AGENT,
        /** Git would distribute a local settings file, whose entries deny calls on other machines. */
        FILE_EXPOSED_TO_GIT,
        /** The agent will ask for trust before it starts a session. */
        TRUST_PENDING,
        /** The agent lacks an event or a capability that a hook uses. */
        AGENT_LIMIT
    }

    /** Whether the problem requires a fix, as opposed to being informational. */
    public boolean isObstacle() {
        return kind != Kind.AGENT_LIMIT && kind != Kind.ENTRIES_UNVERIFIED && kind != Kind.TRUST_PENDING;
    }

    @Override
    public String toString() {
        return cause + " " + action;
    }
}
