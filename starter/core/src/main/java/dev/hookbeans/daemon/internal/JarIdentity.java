package dev.hookbeans.daemon.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Identifies the application in a runnable jar, and its build.
 *
 * @param coordinates Maven's {@code groupId:artifactId}, or else the manifest's title, or else the base name
 * @param baseName the file name without version and extension; it keeps a classifier such as {@code -plain}
 * @param digest of every entry's name, size and CRC-32, so it depends on the content and on no timestamp
 */
record JarIdentity(Path path, String coordinates, String baseName, String version, String digest) {

    /**
     * Reads the identity of the jar at {@code path}. Empty if the file is missing, truncated or has no main class, as
     * during a build.
     */
    static Optional<JarIdentity> read(Path path) {
        try (JarFile jar = new JarFile(path.toFile(), false)) {
            Manifest manifest = jar.getManifest();
            if (manifest == null || !manifest.getMainAttributes().containsKey(Attributes.Name.MAIN_CLASS)) {
                return Optional.empty();
            }
            String title = manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_TITLE);
            Properties pom = readPomProperties(jar);
            String version = Objects.requireNonNullElse(
                    manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION),
                    pom.getProperty("version", ""));
            String baseName = getBaseName(path, version);
            String coordinates = pom.isEmpty()
                    ? Objects.requireNonNullElse(title, baseName)
                    : pom.getProperty("groupId") + ":" + pom.getProperty("artifactId");
            return Optional.of(new JarIdentity(path, coordinates, baseName, version, computeDigest(jar)));
        } catch (IOException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /**
     * Returns the file name of {@code jar} without version and extension. If the name does not contain {@code version},
     * the version starts at the first hyphen that precedes a digit.
     */
    static String getBaseName(Path jar, String version) {
        String name = ("" + jar.getFileName()).replaceFirst("\\.\\w+$", "");
        return !version.isEmpty() && name.contains("-" + version)
                ? name.replace("-" + version, "")
                : name.replaceFirst("-\\d.*", "");
    }

    /**
     * Reads the jar's {@code pom.properties}. Empty for a shaded jar, which also contains those of its dependencies.
     */
    private static Properties readPomProperties(JarFile jar) throws IOException {
        List<JarEntry> entries = jar.stream()
                .filter(entry -> entry.getName().startsWith("META-INF/maven/")
                        && entry.getName().endsWith("/pom.properties"))
                .toList();
        Properties properties = new Properties();
        if (entries.size() == 1) {
            try (InputStream in = jar.getInputStream(entries.getFirst())) {
                properties.load(in);
            }
        }
        return properties;
    }

    /**
     * Computes the digest of the jar's content. Reads only the central directory, so the cost does not grow with the
     * size of the dependencies.
     */
    private static String computeDigest(JarFile jar) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            jar.stream()
                    .map(entry -> entry.getName() + "\0" + entry.getSize() + "\0" + entry.getCrc() + "\0")
                    .forEach(line -> digest.update(line.getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(digest.digest(), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
