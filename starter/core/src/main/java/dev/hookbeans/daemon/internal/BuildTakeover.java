package dev.hookbeans.daemon.internal;

import dev.hookbeans.daemon.internal.ApplicationSource.LatestBuild;
import dev.hookbeans.internal.DaemonExecutors;
import dev.hookbeans.relay.internal.RelayEndpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Detects a newer build of the running application, and starts it in a separate JVM. */
final class BuildTakeover {

    /** The startup timeout, after which a build is considered hung. */
    static final Duration START_TIMEOUT = Duration.ofSeconds(RelayScripts.START_LIMIT_SECONDS);

    /** The result of one search for the latest build. */
    private record Scan(
            LatestBuild latest,
            List<BuildStatus.Problem> problems,
            boolean isReusable,
            @Nullable Path project) {}

    /** One attempt to start a newer build. */
    private record Attempt(JarIdentity jar, boolean isRetry, long startNanos, CountDownLatch finished) {}

    private final DeployedJar servingBuild;
    private final HookInstallation application;
    private volatile @Nullable Scan scan;
    private volatile @Nullable Attempt attempt;
    private volatile @Nullable RelayEndpoint successor;

    BuildTakeover(DeployedJar servingBuild) {
        this.servingBuild = servingBuild;
        this.application = servingBuild.application();
    }

    List<BuildStatus.Problem> getProblems() {
        Scan current = scan;
        return current == null ? List.of() : current.problems();
    }

    boolean isStarting() {
        return attempt != null;
    }

    /**
     * Starts a newer build if there is one, and returns its endpoint if it serves within {@code timeout}. Without a
     * change, this costs one {@code stat} for each watched file.
     *
     * @param project the event's project, where a moved module may be
     */
    Optional<RelayEndpoint> awaitSuccessor(@Nullable Path project, Duration timeout) {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        try {
            Attempt awaited;
            do {
                if (!isScanCurrent(project)) {
                    rescan(project);
                }
                awaited = attempt;
            } while (awaited != null
                    && shouldAwaitAttempt(awaited)
                    && awaited.finished().await(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return Optional.ofNullable(successor);
    }

    /**
     * As {@link #awaitSuccessor}, but called before this build serves events: a repaired jar must replace a build that
     * cannot start.
     */
    boolean awaitSuccessorAtStartup() {
        rescan(null);
        try {
            for (Attempt awaited = attempt; awaited != null; awaited = attempt) {
                awaited.finished().await();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return successor != null;
    }

    /** Starts a newer build, or one whose retry is due, without waiting for it. */
    void poll() {
        if (!isScanCurrent(null) || (attempt == null && !getProblems().isEmpty() && isRetryDue())) {
            rescan(null);
        }
    }

    /** Repeats the rebuild check until the JIT compiles it; events alone run it too rarely. */
    void warmUp() {
        for (int iteration = 0; iteration < 500 && isScanCurrent(null); iteration++) {
            awaitSuccessor(null, Duration.ZERO);
        }
    }

    private boolean isRetryDue() {
        return Optional.ofNullable(scan)
                .flatMap(current -> current.latest().build())
                .filter(jar -> new DeployedJar(application, jar.digest()).isStartDue())
                .isPresent();
    }

    /**
     * Whether an event should wait for {@code attempt} to start. A failing or hanging build must not delay every event.
     */
    private static boolean shouldAwaitAttempt(Attempt attempt) {
        return !attempt.isRetry()
                && System.nanoTime() - attempt.startNanos() < TimeUnit.SECONDS.toNanos(RelayScripts.START_SECONDS);
    }

    private boolean isScanCurrent(@Nullable Path project) {
        Scan current = scan;
        if (current == null
                || !current.isReusable()
                || (current.latest().build().isEmpty() && project != null && !project.equals(current.project()))) {
            return false;
        }
        for (FileStamp stamp : current.latest().stamps()) {
            if (!stamp.isCurrent()) {
                return false;
            }
        }
        return true;
    }

    private synchronized void rescan(@Nullable Path project) {
        ApplicationDescriptor registration = application.readRegistration().orElse(null);
        if (registration == null || successor != null) {
            return;
        }
        ApplicationSource source = ApplicationSource.read(application, registration);
        LatestBuild latest = source.findLatestBuild(registration.jar(), project);
        try {
            if (!latest.jar().equals(registration.jar())) {
                application.register(registration.withJar(latest.jar()));
            }
            if (scan == null || !latest.jar().equals(registration.jar())) {
                latest.build()
                        .map(jar -> ApplicationSource.of(jar, source.installTimeMillis()))
                        .ifPresent(updated -> updated.write(application));
            }
        } catch (UncheckedIOException e) {
            logWarning("Cannot record that the jar is " + latest.jar() + ": " + e.getMessage());
        }
        latest.build().ifPresent(jar -> startIfNewer(jar, registration));
        boolean isReusable = latest.stamps().stream().noneMatch(FileStamp::isRecent);
        scan = new Scan(latest, BuildStatus.findProblems(servingBuild, latest), isReusable, project);
    }

    private void startIfNewer(JarIdentity jar, ApplicationDescriptor registration) {
        Attempt runningAttempt = attempt;
        if (runningAttempt != null && runningAttempt.jar().digest().equals(jar.digest())) {
            return;
        }
        DeployedJar build = new DeployedJar(application, jar.digest());
        if (build.equals(servingBuild) || !build.isStartDue()) {
            attempt = null;
            return;
        }
        Attempt next = new Attempt(jar, build.hasFailed(), System.nanoTime(), new CountDownLatch(1));
        attempt = next;
        DaemonExecutors.newCachedPool("hookbeans-takeover").execute(() -> runAttempt(next, build, registration));
    }

    private void runAttempt(Attempt ownAttempt, DeployedJar build, ApplicationDescriptor registration) {
        try {
            // If the jar has changed again meanwhile, the scan below finds the build that replaced it.
            if (build.copyFrom(ownAttempt.jar().path())) {
                startAndAwait(ownAttempt, build, registration);
            }
        } catch (IOException | RuntimeException e) {
            logWarning("Cannot start the rebuilt " + ownAttempt.jar().path() + ": " + e.getMessage());
            build.markFailed();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            finishAttempt(ownAttempt);
        }
    }

    private synchronized void finishAttempt(Attempt ownAttempt) {
        try {
            if (Objects.equals(attempt, ownAttempt)) {
                attempt = null;
                rescan(null);
            }
        } finally {
            ownAttempt.finished().countDown();
        }
    }

    private void startAndAwait(Attempt ownAttempt, DeployedJar build, ApplicationDescriptor registration)
            throws IOException, InterruptedException {
        Optional<RelayEndpoint> previousEndpoint = RelayEndpoint.read(application.getEndpointFile());
        Process process = build.start(registration.launch());
        boolean hasEnded;
        do {
            hasEnded = process.waitFor(25, TimeUnit.MILLISECONDS);
            // The endpoint is another process's if the started build has itself handed over to a newer one.
            Optional<RelayEndpoint> published = RelayEndpoint.read(application.getEndpointFile());
            if (published.isPresent()
                    && !published.equals(previousEndpoint)
                    && published.get().pid() != ProcessHandle.current().pid()) {
                successor = published.get();
                return;
            }
        } while (!hasEnded
                && Objects.equals(attempt, ownAttempt)
                && System.nanoTime() - ownAttempt.startNanos() < START_TIMEOUT.toNanos());
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        if (Objects.equals(attempt, ownAttempt)) {
            build.markFailed();
            logWarning("The rebuilt " + ownAttempt.jar().path()
                    + " did not start, so the previous build is still serving.");
        }
    }

    /**
     * Logs {@code message}. The logger is obtained on each call, since Spring initializes logging after the first scan.
     */
    private static void logWarning(String message) {
        System.getLogger(BuildTakeover.class.getName()).log(Level.WARNING, message);
    }
}
