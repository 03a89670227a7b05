package dev.hookbeans.daemon.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.relay.internal.RelayEndpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lifecycle of a JVM that a relay started: it switches to rebuilt jars, and exits after its idle timeout. */
public final class DaemonLifecycle {

    private static final Duration ARCHIVE_IDLE_TIME = Duration.ofSeconds(10);

    private final HookInstallation application;
    private final DeployedJar build;
    private final BuildTakeover takeover;
    private ApplicationDescriptor registration;
    private @Nullable Process archiver;

    private DaemonLifecycle(HookInstallation application, DeployedJar build, ApplicationDescriptor registration) {
        this.application = application;
        this.build = build;
        this.takeover = new BuildTakeover(build);
        this.registration = registration;
    }

    /** Returns the lifecycle of this JVM, or empty if the user started it instead of a relay. */
    public static Optional<DaemonLifecycle> of(HookInstallation application) {
        return DeployedJar.findRunning(application)
                .flatMap(build ->
                        application.readRegistration().map(stored -> new DaemonLifecycle(application, build, stored)));
    }

    /**
     * Starts the jar if it has been rebuilt, and returns whether that build is now serving. Called before this JVM
     * creates its beans, so that a fixed jar replaces a broken build and outdated code handles no event.
     */
    public boolean startUpdatedJar() {
        boolean isReplaced = takeover.awaitSuccessorAtStartup();
        registration = application.readRegistration().orElse(registration);
        return isReplaced;
    }

    /**
     * The endpoint of a newer build that must decide {@code request}. If that build does not serve within {@code
     * timeout}, the result is empty and {@link #getProblems} has the reason.
     */
    public Optional<RelayEndpoint> findSuccessor(DispatchRequest request, Duration timeout) {
        return takeover.awaitSuccessor(
                request.environment().folder("CLAUDE_PROJECT_DIR").orElse(null), timeout);
    }

    /** Records why this build cannot start, so that the running build can report it. */
    public void recordStartFailure(String cause) {
        build.writeFailureCause(cause);
    }

    /**
     * Whether this is the latest detected build. False while a newer one is starting, which may already have written
     * its entries.
     */
    public boolean isLatestKnownBuild() {
        return !takeover.isStarting();
    }

    /** Why this build is not, or may not be, the newest, as of the latest event. It reads no file. */
    public List<BuildStatus.Problem> getProblems() {
        return takeover.getProblems();
    }

    /**
     * Registers {@code current}, and makes this build the one that relays start. Called after the beans have started.
     */
    public void activateBuild(ApplicationDescriptor current) {
        // The jar may have moved while the beans started.
        registration =
                current.withJar(application.readRegistration().orElse(current).jar());
        application.register(registration);
        build.makeCurrent(current.launch());
    }

    /**
     * Blocks until the server is replaced, {@code idleTimeout} expires or a hook is stuck. The next event then starts a
     * new JVM.
     */
    public void serve(PublishedRelayServer server, Dispatcher dispatcher, Duration idleTimeout) {
        warmUp();
        server.awaitWhile(() -> {
            takeover.poll();
            if (takeover.isStarting()) {
                return true;
            }
            runMaintenance(server.getIdleTime());
            return server.getIdleTime().compareTo(idleTimeout) < 0 && !dispatcher.hasStuckHook();
        });
    }

    /** Makes the check in {@link #findSuccessor} fast from the first event on. */
    public void warmUp() {
        takeover.poll();
        takeover.warmUp();
    }

    public ApplicationDescriptor getRegistration() {
        return registration;
    }

    /** Truncates an oversized log, and creates the class archive once the daemon is idle. */
    private void runMaintenance(Duration idle) {
        try {
            if (Files.size(application.getLogFile()) > Limits.LOG_BYTES) {
                try (FileChannel log = FileChannel.open(application.getLogFile(), StandardOpenOption.WRITE)) {
                    log.truncate(0);
                }
            }
            if (build.hasClassArchive()) {
                return;
            }
            if (archiver == null && idle.compareTo(ARCHIVE_IDLE_TIME) > 0) {
                archiver = build.archiveClasses();
                Runtime.getRuntime().addShutdownHook(new Thread(archiver::destroyForcibly));
            } else if (archiver != null && !archiver.isAlive() && archiver.exitValue() == 0) {
                build.adoptArchive(registration.launch());
            }
        } catch (IOException | UncheckedIOException _) {
            // Log truncation and class archiving are optional; the daemon keeps serving.
        }
    }
}
