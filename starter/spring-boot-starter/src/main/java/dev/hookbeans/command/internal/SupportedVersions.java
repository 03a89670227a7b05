package dev.hookbeans.command.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import tools.jackson.core.Version;
import tools.jackson.databind.cfg.PackageVersion;

/** Rejects library versions that would fail later with a {@link LinkageError}, after entries have been installed. */
final class SupportedVersions {

    private SupportedVersions() {}

    static void verify() {
        verify(
                SpringBootVersion.getVersion(),
                PackageVersion.VERSION,
                JsonProperty.class.getPackage().getImplementationVersion());
    }

    /**
     * Throws if a version is unsupported. {@code annotations} is null if the manifest of jackson-annotations was not
     * packaged.
     */
    static void verify(String boot, Version databind, @Nullable String annotations) {
        if (!boot.matches("(3\\.5|4)\\..*")) {
            throw new IllegalStateException(
                    "Spring Boot " + boot + " is not supported. Build the application with Spring Boot 3.5 or 4.");
        }
        // Jackson 3.n needs the annotations of 2.(20 + n), and early releases of Boot 3.5 manage older ones.
        int requiredMinor = 20 + databind.getMinorVersion();
        if (annotations != null && Integer.parseInt(annotations.split("\\D", 3)[1]) < requiredMinor) {
            throw new IllegalStateException(
                    "Jackson %s needs jackson-annotations 2.%d or newer, but the application has %s. Upgrade Spring Boot %s to its latest patch release."
                            .formatted(databind, requiredMinor, annotations, boot));
        }
    }
}
