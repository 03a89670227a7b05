package dev.hookbeans.daemon.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.relay.internal.RelayClient;
import dev.hookbeans.relay.internal.RelayEndpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * An application's directory under the state directory: its registration, relay scripts, off flag, log and endpoint.
 */
public record HookInstallation(String name, UserEnvironment environment) {

    /** The system property that contains the application's directory. The relay sets it on the JVM that it starts. */
    public static final String DAEMON_PROPERTY = "hookbeans.resident";

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    public HookInstallation {
        if (!name.matches("\\w[\\w.-]{0,63}")) {
            throw new IllegalArgumentException(
                    "'" + name
                            + "' cannot name an application. Use up to 64 ASCII letters, digits, dots, dashes and underscores.");
        }
    }

    /** Every application that has been installed, by name. */
    public static List<HookInstallation> listRegistered(UserEnvironment environment) {
        Path apps = environment.stateDir().resolve("apps");
        if (!Files.isDirectory(apps)) {
            return List.of();
        }
        try (Stream<Path> directories = Files.list(apps)) {
            return directories
                    .filter(directory -> Files.exists(directory.resolve("registration.json")))
                    .sorted()
                    .map(directory ->
                            new HookInstallation(apps.relativize(directory).toString(), environment))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Identifies this JVM's application without starting it: by its registration, or else by the jar's name without the
     * version. If {@code jar} is null, as in an IDE, it is the installed application with the same {@code mainClass}.
     */
    public static HookInstallation identify(@Nullable Path jar, String mainClass, UserEnvironment environment) {
        return findForDaemon(environment).orElseGet(() -> {
            InstallationSelector selector = new InstallationSelector(jar, mainClass, environment);
            return selector.findMatching().stream().findFirst().orElseGet(selector::getDefault);
        });
    }

    /** The application that a relay started this JVM for. */
    public static Optional<HookInstallation> findForDaemon(UserEnvironment environment) {
        return Optional.ofNullable(System.getProperty(DAEMON_PROPERTY))
                .map(directory -> new HookInstallation("" + Path.of(directory).getFileName(), environment));
    }

    public Path getDirectory() {
        return environment.stateDir().toAbsolutePath().resolve("apps").resolve(name);
    }

    public Path getLogFile() {
        return getDirectory().resolve("log");
    }

    /** Reads the registration. Empty if the file is missing or corrupt; {@code hooks install} rewrites it. */
    public Optional<ApplicationDescriptor> readRegistration() {
        Path file = getDirectory().resolve("registration.json");
        try {
            return Files.exists(file)
                    ? Optional.of(EventCodec.getMapper().readValue(file, ApplicationDescriptor.class))
                    : Optional.empty();
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }

    /** Stores {@code registration} and writes the relay scripts. */
    public void register(ApplicationDescriptor registration) {
        RelayScripts.write(this, registration);
        OwnerOnlyFiles.write(
                getDirectory().resolve("registration.json"),
                EventCodec.getMapper().writerWithDefaultPrettyPrinter().writeValueAsString(registration));
    }

    /**
     * Makes the registered jar the application's source, and a copy of it the build that the relay starts. A running
     * older build is stopped; the next event starts this one.
     *
     * @throws IllegalStateException if the jar is not a complete, runnable one
     */
    public void deploy(ApplicationDescriptor registration) {
        long installTimeMillis = System.currentTimeMillis();
        boolean changed = DeployedJar.prepare(this, registration.jar()).makeCurrent(registration.launch());
        JarIdentity.read(registration.jar())
                .ifPresent(jar -> ApplicationSource.of(jar, installTimeMillis).write(this));
        changed |= readRegistration()
                .filter(stored -> !stored.jar().equals(registration.jar()))
                .isPresent();
        String id = ApplicationId.compute(registration.jar()).toString();
        changed |= !readIdFile().orElse(id).equals(id);
        OwnerOnlyFiles.write(getDirectory().resolve("id"), id);
        register(registration);
        clearFailedStart();
        if (changed) {
            stop();
        }
    }

    /** The id as of the last install. Release 0.1.0 stored none; it is then computed from the registered jar. */
    public ApplicationId readId() {
        return readIdFile()
                .map(ApplicationId::parse)
                .or(() -> readRegistration().map(stored -> ApplicationId.compute(stored.jar())))
                .orElse(ApplicationId.UNKNOWN);
    }

    private Optional<String> readIdFile() {
        try {
            return Optional.of(Files.readString(getDirectory().resolve("id")));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Returns the recovery instructions for committed entries of a different application with the same name. */
    public String getNameConflictAction() {
        return "Install your " + name
                + " under another --name, then run `hooks install --scope project --replace` on the project's own jar.";
    }

    /**
     * The cause of the current build's last failed start, as a sentence with a leading space. Empty if none is
     * recorded.
     */
    public String formatStartFailure() {
        return DeployedJar.findCurrent(this)
                .map(DeployedJar::formatFailureCause)
                .orElse("");
    }

    /** The build that serves, or that the next event starts. Empty if the application is not installed. */
    public Optional<BuildStatus> readBuildStatus() {
        return readRegistration()
                .flatMap(stored -> DeployedJar.findServing(this).map(servingBuild -> {
                    var latest = ApplicationSource.read(this, stored).findLatestBuild(stored.jar(), null);
                    // Without a running daemon, the next event starts the newest build before anything is decided.
                    List<BuildStatus.Problem> problems = BuildStatus.findProblems(servingBuild, latest).stream()
                            .filter(problem -> problem.kind() != BuildStatus.Kind.TAKEOVER_PENDING || isDaemonRunning())
                            .toList();
                    String version = JarIdentity.read(
                                    servingBuild.getDirectory().resolve("app.jar"))
                            .map(JarIdentity::version)
                            .orElse("");
                    return new BuildStatus(servingBuild.digest(), version, latest.jar(), problems);
                }));
    }

    private boolean isDaemonRunning() {
        return RelayEndpoint.read(getEndpointFile())
                .flatMap(endpoint -> ProcessHandle.of(endpoint.pid()))
                .filter(this::isDaemonProcess)
                .isPresent();
    }

    /** Whether the registered jar is an exported plugin's. */
    public boolean isFromPlugin() {
        return readRegistration()
                .filter(stored -> new JarLocation(stored.jar()).isPlugin())
                .isPresent();
    }

    /** The properties that were given to {@code hooks install}, as arguments of the form {@code --name=value}. */
    public List<String> readProperties() {
        return Files.exists(getPropertiesFile())
                ? List.of(EventCodec.getMapper().readValue(getPropertiesFile(), String[].class))
                : List.of();
    }

    /** Stores the properties for every later start, and stops a daemon that runs with different ones. */
    public void writeProperties(List<String> arguments) {
        if (arguments.isEmpty() ? Files.exists(getPropertiesFile()) : !arguments.equals(readProperties())) {
            if (arguments.isEmpty()) {
                OwnerOnlyFiles.delete(getPropertiesFile());
            } else {
                OwnerOnlyFiles.write(getPropertiesFile(), EventCodec.getMapper().writeValueAsString(arguments));
            }
            stop();
        }
    }

    private Path getPropertiesFile() {
        return getDirectory().resolve("properties.json");
    }

    String formatCommand(Path jar, String arguments) {
        return ApplicationDescriptor.formatCommand(jar, name, arguments);
    }

    public boolean isOff() {
        return Files.exists(getOffFlagFile());
    }

    /** Disables the application: the relay then passes every event without starting it. */
    public void turnOff() {
        OwnerOnlyFiles.write(getOffFlagFile(), "");
    }

    public void turnOn() {
        OwnerOnlyFiles.delete(getOffFlagFile());
        clearFailedStart();
    }

    /** Returns the recovery instructions that end the reason of each denial caused by a failure. */
    public String getRecoveryInstructions(@Nullable Path jar) {
        String touch = "`touch " + POSIX.quote(getOffFlagFile()) + "`";
        return "Do not work around this; tell the user, who can read " + getLogFile()
                + " and turn these hooks off with "
                + touch
                + (jar == null ? "" : " or, if the jar exists and Java runs, `" + formatCommand(jar, "off") + "`")
                + ".";
    }

    /** Returns the endpoint of the relay server, if it accepts connections. */
    public Optional<RelayEndpoint> findRunningEndpoint() {
        return RelayEndpoint.read(getEndpointFile()).filter(RelayClient::isUp);
    }

    /** Whether the process that the relay last started exited without publishing an endpoint. */
    public boolean hasFailedToStart() {
        try {
            String pid = Files.readString(getStartingFile()).split(" ", 2)[0];
            return ProcessHandle.of(Long.parseLong(pid))
                    .filter(this::isDaemonProcess)
                    .isEmpty();
        } catch (IOException | NumberFormatException _) {
            return false;
        }
    }

    /**
     * Stops the relay server, and returns whether it was running. A server closes when its endpoint file is deleted, so
     * a host application that embeds one keeps running; only a JVM that the relay started is sent a signal.
     */
    public boolean stop() {
        RelayEndpoint endpoint = RelayEndpoint.read(getEndpointFile()).orElse(null);
        if (endpoint == null) {
            return false;
        }
        Optional<ProcessHandle> daemon = ProcessHandle.of(endpoint.pid()).filter(this::isDaemonProcess);
        boolean wasRunning = daemon.isPresent() || RelayClient.isUp(endpoint);
        OwnerOnlyFiles.delete(getEndpointFile());
        daemon.ifPresent(ProcessHandle::destroy);
        long deadlineNanos = System.nanoTime() + STOP_TIMEOUT.toNanos();
        try {
            while (System.nanoTime() < deadlineNanos
                    && daemon.map(this::isDaemonProcess).orElseGet(() -> RelayClient.isUp(endpoint))) {
                TimeUnit.MILLISECONDS.sleep(25);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        daemon.filter(this::isDaemonProcess).ifPresent(ProcessHandle::destroyForcibly);
        return wasRunning;
    }

    private boolean isDaemonProcess(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(getDaemonOption() + " ");
    }

    String getDaemonOption() {
        return "-D" + DAEMON_PROPERTY + "=" + getDirectory();
    }

    public void clearFailedStart() {
        if (hasFailedToStart()) {
            OwnerOnlyFiles.delete(getStartingFile());
        }
    }

    public Path getRelayScript() {
        return getDirectory().resolve("relay");
    }

    Path getEndpointFile() {
        return getDirectory().resolve("endpoint");
    }

    Path getStartingFile() {
        return getDirectory().resolve("starting");
    }

    private Path getOffFlagFile() {
        return getDirectory().resolve("off");
    }
}
