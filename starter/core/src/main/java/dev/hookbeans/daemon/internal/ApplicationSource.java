package dev.hookbeans.daemon.internal;

import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Decides which jars are builds of an installed application. It is stored as {@code source.json}.
 *
 * @param coordinates empty if the registration has no {@code source.json} and its jar is gone
 * @param rootKey see {@link JarLocation#readRootKey}
 * @param installTimeMillis a jar written before this time was not chosen at install, and does not replace the running
 *     build
 */
record ApplicationSource(String coordinates, String baseName, String rootKey, long installTimeMillis) {

    /**
     * The result of a search for the newest build.
     *
     * @param jar the path of {@code build}, or else the expected path of the jar
     * @param stamps the result remains valid while all of these are current
     */
    record LatestBuild(Path jar, Optional<JarIdentity> build, List<FileStamp> stamps) {}

    static ApplicationSource of(JarIdentity jar, long installTimeMillis) {
        return new ApplicationSource(
                jar.coordinates(), jar.baseName(), new JarLocation(jar.path()).readRootKey(), installTimeMillis);
    }

    /**
     * Reads {@code source.json}. Release 0.1.0 did not write it; the values are then derived from the registered jar.
     */
    static ApplicationSource read(HookInstallation application, ApplicationDescriptor registration) {
        try {
            if (Files.exists(getFile(application))) {
                return EventCodec.getMapper().readValue(getFile(application), ApplicationSource.class);
            }
        } catch (JacksonException _) {
            // A damaged file is derived again, like a missing one.
        }
        return JarIdentity.read(registration.jar())
                .map(jar -> of(jar, 0))
                .orElseGet(() -> new ApplicationSource("", JarIdentity.getBaseName(registration.jar(), ""), "", 0));
    }

    void write(HookInstallation application) {
        OwnerOnlyFiles.write(getFile(application), EventCodec.getMapper().writeValueAsString(this));
    }

    boolean hasCoordinatesOf(JarIdentity jar) {
        return coordinates.isEmpty() ? baseName.equals(jar.baseName()) : coordinates.equals(jar.coordinates());
    }

    /** Whether {@code jar} is a build of the registered application: same coordinates, and same or moved location. */
    boolean isSourceOf(JarIdentity jar, String mainClass, ApplicationDescriptor registration) {
        JarLocation candidate = new JarLocation(jar.path());
        JarLocation registered = resolveJarLocation(registration.jar(), null);
        if (!hasCoordinatesOf(jar)) {
            return false;
        }
        if (registered.hasSameRoot(candidate)) {
            return baseName.equals(jar.baseName()) || (registered.isBuildOutput() && !Files.exists(registered.jar()));
        }
        return !registered.exists()
                && baseName.equals(jar.baseName())
                && (!coordinates.isEmpty() || getPackage(mainClass).equals(getPackage(registration.mainClass())));
    }

    /** Finds the most recently written jar, also after a version change or a move of the module. */
    LatestBuild findLatestBuild(Path registeredJar, @Nullable Path project) {
        JarLocation location = resolveJarLocation(registeredJar, project);
        // Each stamp is read before the file's content, so that a concurrent write invalidates it.
        FileStamp directory = FileStamp.read(location.getDirectory());
        FileStamp jarStamp = FileStamp.read(location.jar());
        List<FileStamp> siblings =
                location.listSiblings().stream().map(FileStamp::read).toList();
        Optional<JarIdentity> build = Stream.concat(
                        Stream.of(jarStamp),
                        siblings.stream().filter(file -> file.changeTime().toEpochMilli() >= installTimeMillis))
                .sorted(Comparator.comparing(FileStamp::changeTime).reversed())
                .flatMap(file -> JarIdentity.read(file.path()).stream())
                .filter(jar -> hasCoordinatesOf(jar)
                        && (jar.path().equals(location.jar()) || jar.baseName().equals(baseName)))
                .findFirst();
        Stream<FileStamp> stamps = location.isBuildOutput() ? Stream.of(directory, jarStamp) : Stream.of(jarStamp);
        return new LatestBuild(
                build.map(JarIdentity::path).orElse(location.jar()),
                build,
                Stream.concat(stamps, siblings.stream()).toList());
    }

    private JarLocation resolveJarLocation(Path registeredJar, @Nullable Path project) {
        JarLocation registered = new JarLocation(registeredJar);
        return registered.findMoved(rootKey, project).orElse(registered);
    }

    private static String getPackage(String className) {
        return className.substring(0, className.lastIndexOf('.') + 1);
    }

    private static Path getFile(HookInstallation application) {
        return application.getDirectory().resolve("source.json");
    }
}
