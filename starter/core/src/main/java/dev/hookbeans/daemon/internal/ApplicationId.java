package dev.hookbeans.daemon.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Identifies an application across machines, versions and checkouts. Committed entries contain it.
 *
 * @param coordinates a hash of the build's coordinates; empty if unknown
 * @param repository the root commit of the git repository that tracks the module; empty if unknown
 */
public record ApplicationId(String coordinates, String repository) {

    /** The variable in which an entry passes the id to the relay. */
    public static final String VARIABLE = "HOOKBEANS_APPLICATION";

    /** The suffix of the id in an entry that denies guarded calls if the application is not installed. */
    public static final String REQUIRED_SUFFIX = ".required";

    public static final ApplicationId UNKNOWN = new ApplicationId("", "");

    /**
     * Computes the id of the application in {@code jar}. Runs git if the jar is in a module's build output directory.
     */
    public static ApplicationId compute(Path jar) {
        return JarIdentity.read(jar)
                .map(identity -> new ApplicationId(
                        UUID.nameUUIDFromBytes(identity.coordinates().getBytes(UTF_8))
                                .toString()
                                .substring(0, 8),
                        findRootCommit(new JarLocation(jar)).orElse("")))
                .orElse(UNKNOWN);
    }

    /** Parses the result of {@link #toString}, and ignores a suffix. Other text gives {@link #UNKNOWN}. */
    public static ApplicationId parse(String text) {
        String[] parts = text.split("[.-]", -1);
        return text.matches("\\p{XDigit}+-\\p{XDigit}*(\\..*)?") ? new ApplicationId(parts[0], parts[1]) : UNKNOWN;
    }

    /** Whether the two are certainly different applications. */
    public boolean conflictsWith(ApplicationId other) {
        return areKnownAndDifferent(coordinates, other.coordinates)
                || areKnownAndDifferent(repository, other.repository);
    }

    /** Whether the two are certainly the same application. Coordinates alone are often a generator's defaults. */
    public boolean isConfirmedBy(ApplicationId other) {
        return !repository.isEmpty() && equals(other);
    }

    @Override
    public String toString() {
        return coordinates + "-" + repository;
    }

    private static boolean areKnownAndDifferent(String first, String second) {
        return !first.isEmpty() && !second.isEmpty() && !first.equals(second);
    }

    /** Returns the root commit of the module's repository. Empty for a shallow clone, which lacks it. */
    private static Optional<String> findRootCommit(JarLocation location) {
        Path module = location.getRoot();
        if (!location.isBuildOutput()
                || !runGit(module, "rev-parse", "--is-shallow-repository").equals("false")
                || runGit(module, "ls-tree", "--name-only", "HEAD").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(runGit(module, "rev-list", "--first-parent", "--max-parents=0", "HEAD"))
                .filter(commit -> commit.matches("\\p{XDigit}{40,}"))
                .map(commit -> commit.substring(0, 12));
    }

    /** Runs git in {@code directory} and returns its standard output, which is empty if git is missing or fails. */
    private static String runGit(Path directory, String... arguments) {
        List<String> command =
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        try (var output = builder.start().getInputStream()) {
            return new String(output.readAllBytes(), UTF_8).strip();
        } catch (IOException _) {
            return "";
        }
    }
}
