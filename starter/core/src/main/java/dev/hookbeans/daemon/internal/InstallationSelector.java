package dev.hookbeans.daemon.internal;

import dev.hookbeans.UserEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Selects the installed applications that belong to a jar, without starting the application.
 *
 * @param jar null when running from directories of classes, as in an IDE; the main class then identifies it
 */
public record InstallationSelector(@Nullable Path jar, String mainClass, UserEnvironment environment) {

    /** The installations that this jar is a build of. */
    public List<HookInstallation> findMatching() {
        if (jar == null) {
            return findRegistered((_, registration) -> registration.mainClass().equals(mainClass));
        }
        return JarIdentity.read(jar)
                .map(identity ->
                        findRegistered((application, registration) -> ApplicationSource.read(application, registration)
                                .isSourceOf(identity, mainClass, registration)))
                .orElse(List.of());
    }

    /** Returns the installation that is named after the jar, without its version. */
    public HookInstallation getDefault() {
        String name =
                jar == null ? mainClass.substring(mainClass.lastIndexOf('.') + 1) : JarIdentity.getBaseName(jar, "");
        return new HookInstallation(name.replaceAll("[^\\w.-]|^\\W", "_"), environment);
    }

    /**
     * The installation for a command that creates or updates one.
     *
     * @throws IllegalStateException if this jar is installed under several names
     */
    public HookInstallation selectMatchingOrDefault() {
        return selectSingle(findMatching()).orElseGet(this::getDefault);
    }

    /**
     * The installation for a command that acts on an existing one.
     *
     * @throws IllegalStateException listing the candidates, if the command could act on an unintended application
     */
    public HookInstallation selectExisting() {
        return selectSingle(findMatching())
                .or(() -> selectSingle(findRegistered((application, _) -> isServedBy(application))))
                .orElseGet(() -> {
                    Optional<JarIdentity> identity = readIdentity();
                    List<HookInstallation> candidates =
                            findRegistered((application, registration) -> application.equals(getDefault())
                                    || identity.filter(
                                                    ApplicationSource.read(application, registration)::hasCoordinatesOf)
                                            .isPresent());
                    if (!candidates.isEmpty()) {
                        throw new IllegalStateException("This jar is not the one that was installed."
                                + " Select an application with --name:" + formatList(candidates));
                    }
                    return getDefault();
                });
    }

    /** Whether the name of {@code application} is unregistered, or registered for this jar. */
    public boolean mayRegisterAs(HookInstallation application) {
        return application.readRegistration().isEmpty() || findMatching().contains(application);
    }

    /** Whether the installation serves a build with exactly this jar's content. */
    public boolean isServedBy(HookInstallation application) {
        return readIdentity()
                .map(identity -> new DeployedJar(application, identity.digest()).isCurrent())
                .orElse(false);
    }

    /** Formats one line per installation, with its {@code --name} option and its jar. */
    public static String formatList(List<HookInstallation> applications) {
        return applications.stream()
                .map(application -> "\n  --name " + application.name()
                        + application
                                .readRegistration()
                                .map(stored -> "  (" + stored.jar() + ")")
                                .orElse(""))
                .collect(Collectors.joining());
    }

    private Optional<JarIdentity> readIdentity() {
        return Optional.ofNullable(jar).flatMap(JarIdentity::read);
    }

    private static Optional<HookInstallation> selectSingle(List<HookInstallation> matches) {
        if (matches.size() > 1) {
            throw new IllegalStateException(
                    "This application is installed under several names. Select one with --name:" + formatList(matches));
        }
        return matches.stream().findFirst();
    }

    private List<HookInstallation> findRegistered(BiPredicate<HookInstallation, ApplicationDescriptor> filter) {
        return HookInstallation.listRegistered(environment).stream()
                .filter(application -> application
                        .readRegistration()
                        .filter(registration -> filter.test(application, registration))
                        .isPresent())
                .toList();
    }
}
