package dev.hookbeans.daemon.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.LaunchOptions;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.internal.KnownSecrets;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A private copy of an application's jar, since rebuilding a jar breaks the JVM that runs from it. A Boot jar is
 * unpacked, which starts faster and lets the JVM share class data.
 *
 * @param digest the digest of the jar that it was copied from
 */
record DeployedJar(HookInstallation application, String digest) {

    private static final String BUILD_PROPERTY = "hookbeans.build";

    /** The system property that contains the digest of the build that a worker runs. */
    static final String WORKER_BUILD_PROPERTY = "hookbeans.worker-build";

    private static final Pattern DIGEST_ARGUMENT = Pattern.compile("-D" + BUILD_PROPERTY + "=([\\w-]+)");
    private static final Duration FIRST_RETRY_DELAY = Duration.ofSeconds(20);

    /** The builds whose failure marker could not be written, as on a full disk. They are retried by the next JVM. */
    private static final Set<DeployedJar> UNRECORDED_FAILURES = ConcurrentHashMap.newKeySet();

    /**
     * A small, growable heap, and only the C1 compiler with lowered thresholds: hooks run too briefly and too rarely
     * for the default thresholds. Lower ones would slow startup by a quarter.
     */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms24m",
            "-XX:+UseSerialGC",
            // A collection that HeapTrimmer requests returns free memory at once.
            "-XX:MinHeapFreeRatio=10",
            "-XX:MaxHeapFreeRatio=20",
            "-XX:-ShrinkHeapInSteps",
            JavaRuntimes.NATIVE_ACCESS_OPTION,
            "-XX:TieredStopAtLevel=1",
            "-XX:CompileThresholdScaling=0.3",
            "-XX:-UsePerfData");

    /** The build that this JVM runs from, if a relay started it. */
    static Optional<DeployedJar> findRunning(HookInstallation application) {
        return Optional.ofNullable(System.getProperty(BUILD_PROPERTY))
                .map(digest -> new DeployedJar(application, digest));
    }

    /**
     * Copies {@code jar} to the state directory, unless that build is already there.
     *
     * @throws IllegalStateException if the jar is missing, truncated or without a main class
     */
    static DeployedJar prepare(HookInstallation application, Path jar) {
        return JarIdentity.read(jar)
                .map(identity -> new DeployedJar(application, identity.digest()))
                .filter(build -> build.copyFrom(jar))
                .orElseThrow(() -> new IllegalStateException(
                        jar + " is not a complete, runnable jar. Build it again, then install."));
    }

    /** The build that the relay starts. */
    static Optional<DeployedJar> findCurrent(HookInstallation application) {
        return DIGEST_ARGUMENT
                .matcher(readArguments(application))
                .results()
                .findFirst()
                .map(match -> new DeployedJar(application, match.group(1)));
    }

    /**
     * Returns the build that handles this JVM's events. A worker uses the build that it was started with, even after a
     * newer one has become current.
     */
    static Optional<DeployedJar> findServing(HookInstallation application) {
        return Optional.ofNullable(System.getProperty(WORKER_BUILD_PROPERTY))
                .map(digest -> new DeployedJar(application, digest))
                .or(() -> findCurrent(application));
    }

    boolean isCurrent() {
        return findCurrent(application).equals(Optional.of(this));
    }

    /** Copies and unpacks {@code jar}. Returns false if it no longer has this build's digest. */
    boolean copyFrom(Path jar) {
        if (Files.exists(getDirectory().resolve("app.jar"))) {
            return true;
        }
        try {
            Path temporaryDirectory = Files.createTempDirectory(
                    OwnerOnlyFiles.createDirectory(getDirectory().resolveSibling("")), ".");
            try {
                FileStamp previous = FileStamp.read(jar);
                Path copyDirectory = Files.createDirectory(temporaryDirectory.resolve("whole"));
                Optional<String> copiedDigest = JarIdentity.read(Files.copy(jar, copyDirectory.resolve("app.jar")))
                        .map(JarIdentity::digest);
                if (!previous.isCurrent() || !copiedDigest.equals(Optional.of(digest))) {
                    return false;
                }
                Files.move(unpackJar(copyDirectory), getDirectory(), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                OwnerOnlyFiles.delete(temporaryDirectory);
            }
        } catch (IOException e) {
            if (Files.notExists(jar)) {
                return false;
            }
            if (!Files.exists(getDirectory().resolve("app.jar"))) { // Otherwise another process has copied it.
                throw new UncheckedIOException("Cannot copy " + jar + " to " + getDirectory() + ": " + e, e);
            }
        }
        return true;
    }

    private static String readArguments(HookInstallation application) {
        try {
            return Files.readString(application.getDirectory().resolve("java.args"));
        } catch (IOException _) {
            return "";
        }
    }

    /** Extracts a Spring Boot jar, and returns the directory that contains the resulting {@code app.jar}. */
    private static Path unpackJar(Path copyDirectory) throws IOException {
        try (JarFile jar = new JarFile(copyDirectory.resolve("app.jar").toFile())) {
            if (jar.stream().noneMatch(entry -> entry.getName().contains("/spring-boot-jarmode-tools"))) {
                return copyDirectory;
            }
        }
        List<String> extract = List.of("-Djarmode=tools", "-jar", "app.jar", "extract", "--destination", "../unpacked");
        Process extractor = newJavaProcessBuilder(Stream.concat(JVM_OPTIONS.stream(), extract.stream()))
                .directory(copyDirectory.toFile())
                .start();
        return extractor.onExit().join().exitValue() == 0 ? copyDirectory.resolveSibling("unpacked") : copyDirectory;
    }

    /** Writes {@code java.args} so that the relay starts this build, and returns whether that file changed. */
    boolean makeCurrent(LaunchOptions launch) {
        Path file = application.getDirectory().resolve("java.args");
        String previous = readArguments(application);
        String updated = buildJvmArguments(launch)
                .map(argument -> '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n")
                .collect(Collectors.joining());
        OwnerOnlyFiles.write(file, updated);
        OwnerOnlyFiles.delete(getFailureMarker());
        OwnerOnlyFiles.delete(getFailureCauseFile());
        if (!previous.contains(digest)) {
            deleteOthersThan(previous);
        }
        return !previous.equals(updated);
    }

    /** Starts this build beside the running one, with the same environment and log. */
    Process start(LaunchOptions launch) throws IOException {
        return newJavaProcessBuilder(Stream.concat(Stream.of(application.getDaemonOption()), buildJvmArguments(launch)))
                .directory(application.getDirectory().toFile())
                .inheritIO()
                .start();
    }

    private Stream<String> buildJvmArguments(LaunchOptions launch) {
        List<String> arguments = new ArrayList<>(JVM_OPTIONS);
        if (application.environment().os() == UserEnvironment.OperatingSystem.LINUX) {
            arguments.add("-XX:+UseTransparentHugePages"); // Fewer TLB misses after an idle period.
            arguments.add("-XX:TrimNativeHeapInterval=15000");
        }
        arguments.add(
                hasClassArchive()
                        ? "-XX:SharedArchiveFile=" + getRelativePath("classes.jsa")
                        : "-XX:DumpLoadedClassList=" + getRelativePath("classes.list"));
        arguments.addAll(launch.jvmOptions());
        arguments.addAll(
                List.of("-D" + BUILD_PROPERTY + "=" + digest, "-jar", getRelativePath("app.jar"), "hooks", "serve"));
        return arguments.stream();
    }

    boolean hasClassArchive() {
        return Files.exists(getDirectory().resolve("classes.jsa"));
    }

    /** Starts archiving the classes that this run has loaded, which about halves the time of every later start. */
    Process archiveClasses() throws IOException {
        Files.copy(
                getDirectory().resolve("classes.list"),
                getDirectory().resolve("archived.list"),
                StandardCopyOption.REPLACE_EXISTING);
        Stream<String> dump = Stream.of(
                "-Xshare:dump",
                JavaRuntimes.NATIVE_ACCESS_OPTION,
                "-XX:SharedClassListFile=" + getRelativePath("archived.list"),
                "-XX:SharedArchiveFile=" + getRelativePath("classes.draft"),
                "-cp",
                getRelativePath("app.jar"));
        return newJavaProcessBuilder(dump)
                .directory(application.getDirectory().toFile())
                .start();
    }

    void adoptArchive(LaunchOptions launch) throws IOException {
        Files.move(
                getDirectory().resolve("classes.draft"),
                getDirectory().resolve("classes.jsa"),
                StandardCopyOption.ATOMIC_MOVE);
        makeCurrent(launch);
    }

    boolean hasFailed() {
        return Files.exists(getFailureMarker()) || UNRECORDED_FAILURES.contains(this);
    }

    /** Whether this build has not failed, or its retry delay has passed. The delay doubles with each failure. */
    boolean isStartDue() {
        try {
            Duration delay = FIRST_RETRY_DELAY.multipliedBy(1L << Math.clamp(countFailures() - 1, 0, 5));
            return Files.getLastModifiedTime(getFailureMarker())
                    .toInstant()
                    .plus(delay)
                    .isBefore(Instant.now());
        } catch (IOException _) {
            return !UNRECORDED_FAILURES.contains(this);
        }
    }

    /** Records a failed start and deletes the copy, so that repeated broken builds do not fill the disk. */
    void markFailed() {
        try {
            if (!isCurrent()) {
                OwnerOnlyFiles.delete(getDirectory());
            }
            OwnerOnlyFiles.write(getFailureMarker(), "x".repeat(countFailures() + 1));
        } catch (UncheckedIOException _) {
            UNRECORDED_FAILURES.add(this);
        }
    }

    /** Stores the first line of {@code cause}, with secrets masked. */
    void writeFailureCause(String cause) {
        OwnerOnlyFiles.write(
                getFailureCauseFile(),
                Secrets.mask(KnownSecrets.mask(cause)).lines().findFirst().orElse(""));
    }

    String formatFailureCause() {
        try {
            return " Cause: " + Files.readString(getFailureCauseFile()).replaceFirst("\\.?$", ".");
        } catch (IOException _) {
            return "";
        }
    }

    private Path getFailureCauseFile() {
        return getDirectory().resolveSibling(digest + ".cause");
    }

    /** Returns the number of failed starts, which is the size of the marker file in bytes. */
    private int countFailures() {
        return (int) getFailureMarker().toFile().length();
    }

    /** Deletes other builds, except the one named in {@code earlierArguments}, whose JVM may still be serving. */
    void deleteOthersThan(String earlierArguments) {
        try (Stream<Path> builds = Files.list(getDirectory().resolveSibling(""))) {
            builds.filter(build -> {
                        String name = "" + build.getFileName();
                        return !name.equals(digest) && !name.startsWith(".") && !earlierArguments.contains(name);
                    })
                    .forEach(OwnerOnlyFiles::delete);
        } catch (IOException | UncheckedIOException _) {
            // The next build tries again.
        }
    }

    /** Uses this JVM's {@code java} executable, because the registered one may have been removed. */
    private static ProcessBuilder newJavaProcessBuilder(Stream<String> arguments) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(JavaRuntimes.getCurrentExecutable().toString()), arguments)
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    Path getDirectory() {
        return application.getDirectory().resolve("builds").resolve(digest);
    }

    private Path getFailureMarker() {
        return getDirectory().resolveSibling(digest + ".failed");
    }

    private String getRelativePath(String file) {
        return "builds/" + digest + "/" + file;
    }
}
