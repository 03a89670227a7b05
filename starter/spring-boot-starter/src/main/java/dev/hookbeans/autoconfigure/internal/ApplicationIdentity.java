package dev.hookbeans.autoconfigure.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.HookInstallation;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.util.ClassUtils;

/**
 * Identifies the application that this JVM runs. A {@code hooks} command registers its own instance in the context.
 *
 * @param jar the jar that the user built; null when running from directories of classes, as in an IDE
 */
public record ApplicationIdentity(
        HookInstallation application,
        String mainClass,
        @Nullable Path jar) {

    /**
     * Identifies this JVM's application. Starts nothing and reads no properties, so that it also works for an
     * application that cannot start.
     */
    public static ApplicationIdentity detect(String mainClass, UserEnvironment environment) {
        Path jar = findJar();
        HookInstallation application = HookInstallation.identify(jar, mainClass, environment);
        // The daemon runs a private copy, so messages must name the registered jar instead.
        return System.getProperty(HookInstallation.DAEMON_PROPERTY) == null
                ? new ApplicationIdentity(application, mainClass, jar)
                : new ApplicationIdentity(
                        application,
                        mainClass,
                        application
                                .readRegistration()
                                .map(stored -> stored.jar())
                                .orElse(null));
    }

    /** The jar that this JVM was started with; null when running from directories of classes. */
    public static @Nullable Path findJar() {
        String classPath = System.getProperty("java.class.path", "");
        return classPath.matches("[^" + File.pathSeparator + "]*\\.[jw]ar")
                ? Path.of(classPath).toAbsolutePath().normalize()
                : null;
    }

    public static String findMainClass(ListableBeanFactory beans) {
        return Arrays.stream(beans.getBeanNamesForAnnotation(SpringBootConfiguration.class))
                .map(beans::getType)
                .filter(Objects::nonNull)
                .map(type -> ClassUtils.getUserClass(type).getName())
                .findFirst()
                .orElse("application");
    }

    public ApplicationIdentity withName(String name) {
        return new ApplicationIdentity(new HookInstallation(name, application.environment()), mainClass, jar);
    }
}
