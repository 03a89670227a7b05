package dev.hookbeans.install.internal;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.ApplicationId;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Installs and uninstalls one application's entries in the agents' configuration files.
 *
 * @param server where the application runs; null for this machine, where it must also be {@link #register registered}
 */
public record ApplicationInstaller(
        HookInstallation application, @Nullable PolicyServerEndpoint server) {

    private static final Pattern ENTRY_ID = Pattern.compile(ApplicationId.VARIABLE + "='?([\\w.-]+)");

    public ApplicationInstaller(HookInstallation application) {
        this(application, null);
    }

    /**
     * Checks that {@link #register} would not substitute one application for another.
     *
     * @throws IllegalStateException with the options, if a different application has this name
     */
    public void requireNameAvailable(ApplicationDescriptor registration) {
        var selector =
                new InstallationSelector(registration.jar(), registration.mainClass(), application.environment());
        if (selector.mayRegisterAs(application)
                || EntryUpdater.isUnused(application)
                || (application.isFromPlugin() && selector.isServedBy(application))) {
            return;
        }
        throw new IllegalStateException("""
                The name %s belongs to another application, built as %s. Nothing was changed. The options:
                  --name NAME  on `hooks install` or `hooks export` keeps both
                  --replace    on `hooks install` makes this jar serve every project that uses %1$s
                If the other application is no longer used, delete %s.""".formatted(
                application.name(), application.readRegistration().orElseThrow().jar(), application.getDirectory()));
    }

    /**
     * Deploys a private copy of the jar, the relay scripts and the registration. A running older build is stopped; the
     * next event starts this one.
     *
     * @throws IllegalStateException if a different application has this name, or the jar is not a complete, runnable
     *     one
     */
    public void register(ApplicationDescriptor registration) {
        requireNameAvailable(registration);
        application.deploy(registration);
    }

    /**
     * Checks that an install would not overwrite the committed entries of a different application.
     *
     * @throws IllegalStateException with the options, if it would
     */
    public void requireOwnEntries(ApplicationDescriptor registration, List<Target> targets) {
        for (Target target : targets) {
            ApplicationId entryId = readEntryId(target);
            if (!entryId.equals(ApplicationId.UNKNOWN)
                    && entryId.conflictsWith(ApplicationId.compute(registration.jar()))) {
                throw new IllegalStateException("The entries in " + resolveFile(target)
                        + " belong to another application named " + application.name()
                        + ". Nothing was changed. Keep both with --name NAME, or overwrite them with --replace.");
            }
        }
    }

    /** The application that the committed entries of {@code target} are for. */
    ApplicationId readEntryId(Target target) {
        return createCommandInstaller().installed(target).stream()
                .flatMap(installed -> installed.entries().stream())
                .flatMap(entry -> ENTRY_ID.matcher(entry.hook().toString()).results())
                .map(match -> ApplicationId.parse(match.group(1)))
                .findFirst()
                .orElse(ApplicationId.UNKNOWN);
    }

    /**
     * Returns the application id to write to {@code target}. An existing id with a repository is retained unless it
     * conflicts with the jar's, so that teammates write the same file.
     */
    private ApplicationId selectId(ApplicationDescriptor registration, Target target) {
        if (server != null || !target.isShared()) {
            return ApplicationId.UNKNOWN;
        }
        ApplicationId entryId = readEntryId(target);
        ApplicationId jarId = ApplicationId.compute(registration.jar());
        return entryId.repository().isEmpty() || entryId.conflictsWith(jarId) ? jarId : entryId;
    }

    /** Updates the entries of other projects to this build, and has later builds update those of {@code targets}. */
    public void trackEntries(ApplicationDescriptor registration, List<Target> targets) {
        EntryUpdater.recordTargets(application, targets);
        new EntryUpdater(application, registration).updateRecordedTargets();
    }

    /**
     * Plans the changes that {@link #install} would make.
     *
     * @param required whether a committed entry denies guarded calls on a machine without the application
     * @throws dev.hookbeans.document.DocumentException if a file cannot be read or parsed
     */
    public EditPlan planInstall(ApplicationDescriptor registration, List<Target> targets, boolean required) {
        return EditPlan.all(targets.stream()
                .map(target ->
                        createCommandInstaller().planInstall(target, createEntries(registration, target, required)))
                .toList());
    }

    public EditPlan planUninstall(List<Target> targets) {
        return EditPlan.all(
                targets.stream().map(createCommandInstaller()::planUninstall).toList());
    }

    /** Installs the entries, and returns what was changed. */
    public EditPlan install(ApplicationDescriptor registration, List<Target> targets, boolean required) {
        EditPlan applied =
                createCommandInstaller().install(targets, target -> createEntries(registration, target, required));
        if (server == null && Files.isDirectory(application.getDirectory())) {
            targets.stream()
                    .filter(Target::isShared)
                    .forEach(target -> new NoticeLedger(application)
                            .add(HealthCheck.describeUnverifiedEntries(
                                            application, target.file(application.environment()))
                                    .toString()));
        }
        return applied;
    }

    public EditPlan uninstall(List<Target> targets) {
        return createCommandInstaller().uninstall(targets);
    }

    /** Returns the events for which {@code target} has an entry of this application. */
    public List<String> listInstalledEvents(Target target) {
        return createCommandInstaller().installed(target).stream()
                .flatMap(installed -> listEvents(installed, target.agent()).stream())
                .toList();
    }

    /** Renders Claude Code's entries as a separate settings file, for an organization's managed settings. */
    public String renderManagedSettings(ApplicationDescriptor registration) {
        Target target = new Target(
                AgentAdapter.all().getFirst(),
                Scope.USER,
                application.environment().home());
        ObjectNode settings = EventCodec.getMapper().createObjectNode();
        for (HookEntry entry : createEntries(registration, target, true)) {
            settings.withObject("/hooks")
                    .withArrayProperty(entry.event())
                    .add(AgentAdapter.of(target.agent())
                            .serializeEntry(entry, application.environment().os()));
        }
        return settings.toPrettyString();
    }

    /** Whether there are entries for the relay on this machine, and not for a policy server. */
    boolean callsRelay(Target target) {
        return createCommandInstaller().installed(target).stream()
                .flatMap(installed -> installed.entries().stream())
                .anyMatch(entry -> !entry.hook().toString().contains(PolicyServerEndpoint.PATH));
    }

    /** Whether {@code target} has relay entries that differ from those that {@code registration} requires. */
    public boolean hasOutdatedEntries(ApplicationDescriptor registration, Target target) {
        return callsRelay(target)
                && Stream.of(false, true)
                        .map(required -> new RelayEntryFactory(application, target, required, readEntryId(target)))
                        .map(factory -> createCommandInstaller()
                                .planInstall(target, factory.createEntries(registration.routes())))
                        .noneMatch(plan -> plan.files().isEmpty());
    }

    static List<String> listEvents(InstalledHookEntries installed, AgentProfile agent) {
        return installed.entries().stream()
                .map(entry -> AgentAdapter.of(agent).toClaudeEvent(entry.nativeEvent()))
                .distinct()
                .toList();
    }

    /** The file that an install or uninstall edits; see {@link CommandInstaller#resolveFile}. */
    public Path resolveFile(Target target) {
        return createCommandInstaller().resolveFile(target);
    }

    /** Lists {@link #resolveFile the target's file} and any other file that may contain its entries. */
    public List<Path> listFiles(Target target) {
        return createCommandInstaller().files(target);
    }

    CommandInstaller createCommandInstaller() {
        return new CommandInstaller(RelayEntryFactory.getMarker(application), application.environment());
    }

    private List<HookEntry> createEntries(ApplicationDescriptor registration, Target target, boolean required) {
        return server == null
                ? new RelayEntryFactory(application, target, required, selectId(registration, target))
                        .createEntries(registration.routes())
                : new PolicyServerEntryFactory(application, target, server).createEntries(registration.routes());
    }
}
