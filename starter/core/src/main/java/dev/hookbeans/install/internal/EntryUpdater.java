package dev.hookbeans.install.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.wiring.Target;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * Updates an application's local and user entries to the hooks of a new build. It never edits a committed file, and
 * never adds entries to a file that has none of the application's.
 */
public final class EntryUpdater {

    /**
     * An element of {@code targets.json}. It includes the resolved {@code file}, because the daemon lacks the
     * environment variables that locate it.
     */
    record StoredTarget(String agent, Scope scope, String project, String file) {
        Target toTarget() {
            return new Target(AgentProfile.named(agent), scope, Path.of(project), Path.of(file));
        }
    }

    private final HookInstallation application;
    private final ApplicationDescriptor registration;
    private final Set<String> recordedProjects = ConcurrentHashMap.newKeySet();
    private final Set<String> updatedProjects = ConcurrentHashMap.newKeySet();

    public EntryUpdater(HookInstallation application, ApplicationDescriptor registration) {
        this.application = application;
        this.registration = registration;
    }

    /** Adds {@code targets} to {@code targets.json}, so that later builds can update their entries. */
    static synchronized void recordTargets(HookInstallation application, List<Target> targets) {
        OwnerOnlyFiles.delete(getUnusedMarker(application));
        Stream<StoredTarget> added = targets.stream()
                .map(target -> new StoredTarget(
                        target.agent().name(),
                        target.scope(),
                        target.project().toString(),
                        new ApplicationInstaller(application)
                                .resolveFile(target)
                                .toString()));
        Stream<StoredTarget> retained =
                readTargets(application).stream().filter(old -> Files.exists(Path.of(old.file())));
        OwnerOnlyFiles.write(
                getTargetsFile(application),
                EventCodec.getMapper()
                        .writeValueAsString(
                                Stream.concat(retained, added).distinct().toList()));
    }

    /** Updates the outdated entries of every target in {@code targets.json}. */
    public void updateRecordedTargets() {
        readTargets(application).forEach(stored -> updateTarget(stored.toTarget()));
    }

    /**
     * Marks {@code targets.json} as listing every target. Called at an application's first install; release 0.1.0
     * recorded no targets, so its installations are never marked.
     */
    public static void markTargetsComplete(HookInstallation application) {
        OwnerOnlyFiles.write(application.getDirectory().resolve("targets-complete"), "");
    }

    /**
     * Marks the application as unused, which frees its name, if no recorded target has an entry. A missing project
     * counts as in use, because it may have been moved.
     */
    public static void releaseNameIfUnused(HookInstallation application) {
        try {
            if (Files.exists(application.getDirectory().resolve("targets-complete"))
                    && readTargets(application).stream()
                            .map(StoredTarget::toTarget)
                            .allMatch(target -> Files.isDirectory(target.project())
                                    && !new ApplicationInstaller(application).callsRelay(target))) {
                OwnerOnlyFiles.write(getUnusedMarker(application), "");
            }
        } catch (DocumentException _) {
            // A file that does not parse may contain entries.
        }
    }

    /** Whether the application's last entry was uninstalled, and no plugin calls it. */
    public static boolean isUnused(HookInstallation application) {
        return Files.exists(getUnusedMarker(application))
                && !Files.exists(application.getDirectory().resolve("plugin"));
    }

    private static Path getUnusedMarker(HookInstallation application) {
        return application.getDirectory().resolve("unused");
    }

    /** Records the entries of a moved or copied project, so that a build that is starting, or a later one, updates them. */
    public void recordProjectOf(DispatchRequest request) {
        try {
            List<Target> targets = listUnvisitedTargets(request, recordedProjects).stream()
                    .filter(target -> isInstalledInScope(new ApplicationInstaller(application), target))
                    .toList();
            if (!targets.isEmpty()) {
                recordTargets(application, targets);
            }
        } catch (DocumentException | UncheckedIOException _) {
            // The health check reports the file, and updateProjectOf logs the failure.
        }
    }

    /**
     * Updates the entries of the request's project at its first event. This covers unrecorded entries, as in a moved or
     * copied project.
     */
    public void updateProjectOf(DispatchRequest request) {
        listUnvisitedTargets(request, updatedProjects).forEach(this::updateTarget);
    }

    /** The local and user targets of the request's project, or none if {@code visitedProjects} already has it. */
    private static List<Target> listUnvisitedTargets(DispatchRequest request, Set<String> visitedProjects) {
        UserEnvironment environment = request.environment();
        return environment
                .folder("CLAUDE_PROJECT_DIR")
                .filter(project -> visitedProjects.add(request.agent().name() + " " + project))
                .map(project -> Stream.of(Scope.LOCAL, Scope.USER)
                        .map(scope -> new Target(request.agent(), scope, project))
                        .map(target -> new Target(target.agent(), target.scope(), project, target.file(environment)))
                        .toList())
                .orElse(List.of());
    }

    private void updateTarget(Target target) {
        ApplicationInstaller installer = new ApplicationInstaller(application);
        try {
            if (!target.isShared()
                    && isInstalledInScope(installer, target)
                    && installer.hasOutdatedEntries(registration, target)) {
                installer.install(registration, List.of(target), false);
            }
        } catch (DocumentException | UncheckedIOException e) {
            // The entries stay outdated, which is reported to the user.
            System.getLogger(EntryUpdater.class.getName())
                    .log(
                            Level.WARNING,
                            "Cannot update " + target.file(application.environment()) + ": " + e.getMessage());
        }
    }

    /**
     * Whether the target's file has an entry for the target's scope and agent. In the home directory, the user's file
     * may contain entries of the project scope.
     */
    private static boolean isInstalledInScope(ApplicationInstaller installer, Target target) {
        String arguments = " " + target.scope().label() + " " + target.agent().name() + " ";
        return installer.createCommandInstaller().installed(target).stream()
                .flatMap(installed -> installed.entries().stream())
                .anyMatch(entry -> entry.hook().toString().contains(arguments));
    }

    private static List<StoredTarget> readTargets(HookInstallation application) {
        try {
            return List.of(EventCodec.getMapper().readValue(getTargetsFile(application), StoredTarget[].class));
        } catch (JacksonException _) {
            return List.of();
        }
    }

    private static Path getTargetsFile(HookInstallation application) {
        return application.getDirectory().resolve("targets.json");
    }
}
