package dev.hookbeans.daemon.internal;

import dev.hookbeans.daemon.internal.ApplicationSource.LatestBuild;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The build that serves an application's events.
 *
 * @param digest identifies the build's content
 * @param version empty if the jar declares none
 * @param jar the jar that the user builds
 * @param problems why the build that serves is not, or may not be, the newest
 */
public record BuildStatus(String digest, String version, Path jar, List<Problem> problems) {

    /** A problem with the build, and the action that resolves it. */
    public record Problem(Kind kind, String message, String action) {}

    /** The kinds of {@link Problem}. */
    public enum Kind {
        JAR_MISSING,
        JAR_INCOMPLETE,
        JAR_FOREIGN,
        START_FAILED,
        TAKEOVER_PENDING
    }

    static List<Problem> findProblems(DeployedJar servingBuild, LatestBuild latest) {
        HookInstallation application = servingBuild.application();
        Path jar = latest.jar();
        if (latest.build().isEmpty()) {
            return List.of(describeUnusableJar(application, jar));
        }
        DeployedJar build = new DeployedJar(application, latest.build().get().digest());
        if (build.equals(servingBuild)) {
            return List.of();
        }
        // The digest keeps the messages of different builds from being deduplicated.
        String subject = "The latest build of " + jar + " (" + build.digest() + ")";
        return List.of(
                build.hasFailed()
                        ? new Problem(
                                Kind.START_FAILED,
                                subject + " failed to start, so an older one is still serving."
                                        + build.formatFailureCause(),
                                "See " + application.getLogFile() + ". The start is retried.")
                        : new Problem(
                                Kind.TAKEOVER_PENDING,
                                subject + " is still starting, so an older one is still serving.",
                                "It takes over when it has started."));
    }

    private static Problem describeUnusableJar(HookInstallation application, Path jar) {
        if (!Files.exists(jar)) {
            return new Problem(
                    Kind.JAR_MISSING,
                    jar + " is missing, so a copy of its last build is serving.",
                    "Build it again. If it has moved, run `hooks install --name " + application.name()
                            + "` on the new jar.");
        }
        return JarIdentity.read(jar)
                .map(other -> new Problem(
                        Kind.JAR_FOREIGN,
                        jar + " now contains a different application (" + other.coordinates()
                                + "), so the last build of the installed one is serving.",
                        "To switch to it, run `" + application.formatCommand(jar, "install --replace") + "`."))
                .orElseGet(() -> new Problem(
                        Kind.JAR_INCOMPLETE,
                        jar + " is not a complete, runnable jar, so a copy of its last build is serving.",
                        "Let the build finish, or build it again."));
    }
}
