package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.event.EventType;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.EntryUpdater;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.install.internal.PolicyServerEndpoint;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hooks install}: deploys the application and writes its entries to the agents' configuration files. */
@Command(name = "install", description = "Installs entries for this application's hooks in an agent's settings.")
final class InstallCommand extends Subcommand {

    @Mixin
    TargetOptions targetOptions = new TargetOptions();

    @Option(
            names = "--required",
            description = "With --scope project: deny guarded calls on machines that lack the application.")
    boolean required;

    @Option(names = "--replace", description = "Take the name from a different application, in every project.")
    boolean replace;

    @Option(names = "--clear-properties", description = "Discard the properties that an earlier install stored.")
    boolean clearProperties;

    @ArgGroup(exclusive = false, heading = "For a policy server:%n")
    @Nullable
    PolicyServerOptions remote;

    static final class PolicyServerOptions {

        @Option(
                names = "--url",
                required = true,
                description = "Post the events to this server instead of running the hooks here.")
        String url = "";

        @Option(
                names = "--token-variable",
                paramLabel = "NAME",
                defaultValue = "HOOKBEANS_TOKEN",
                description = "The environment variable that holds each caller's token. Default: ${DEFAULT-VALUE}.")
        String tokenVariable = "HOOKBEANS_TOKEN";

        @Option(
                names = "--managed",
                description = "Print Claude Code's entries as managed settings, and change nothing.")
        boolean managed;
    }

    @Override
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectMatchingOrDefault();
    }

    /** Whether the stored properties apply. Those of a different application must not configure this one. */
    @Override
    boolean usesStoredProperties() {
        return !clearProperties
                && remote == null
                && getParent().createSelector().mayRegisterAs(getParent().getInstallation());
    }

    @Override
    public Integer call() throws InterruptedException {
        if (remote != null) {
            getParent().rejectCommandLineProperties("With --url the hooks run on the server: set properties there.");
        }
        List<Target> targets =
                targetOptions.resolveTargets(getParent().getInstallation().environment());
        PolicyServerEndpoint server = remote == null ? null : PolicyServerEndpoint.at(remote.url, remote.tokenVariable);
        ApplicationDescriptor registration =
                getParent().getLauncher().createDescriptor(hook -> server == null || !hook.isBuiltIn());
        HookInstallation application = getParent().getInstallation();
        ApplicationInstaller installer = new ApplicationInstaller(application, server);
        if (remote != null && remote.managed) {
            getOut().println(installer.renderManagedSettings(registration));
            return 0;
        }
        if (server == null && !replace) {
            installer.requireNameAvailable(registration);
            installer.requireOwnEntries(registration, targets);
        }
        EditPlan planned = EditPlan.plan(() -> installer.planInstall(registration, targets, required));
        targets.forEach(target -> printWarnings(target, registration));
        if (targetOptions.dryRun) {
            getOut().println(planned.isEmpty() ? "Nothing would change." : planned.diff());
            return 0;
        }
        if (server == null) {
            register(application, registration);
        } else {
            getOut().println("Start the agent with its token in " + server.tokenVariable() + ".");
        }
        List<Path> changed = installer.install(registration, targets, required).files();
        // A concurrent writer may overwrite the new entries with its earlier copy, so verify and retry.
        for (int checks = 0; checks < 5 && !changed.isEmpty(); checks++) {
            Thread.sleep(200);
            if (installer.install(registration, targets, required).isEmpty()) {
                break;
            }
        }
        if (server == null) {
            installer.trackEntries(registration, targets);
        }
        for (Target target : targets) {
            InstallStatus status = InstallStatus.of(application, target.agent(), target.project());
            status.places().stream()
                    .filter(location -> installer.listFiles(target).contains(location.file()))
                    .forEach(location -> getOut().println(
                                    (changed.contains(location.file()) ? "Installed " : "Already installed: ")
                                            + application.name() + " for "
                                            + target.agent().displayName() + " in " + location.file()));
            status.obstacles().forEach(obstacle -> getOut().println("  ! " + obstacle));
        }
        for (ApplicationDescriptor.HookDescriptor hook : registration.hooks()) {
            String onFailure =
                    hook.event().equals(EventType.POST_TOOL_USE) ? "withholds the output" : "denies the call";
            getOut().println("  " + hook.event() + (hook.matcher().isEmpty() ? "" : " " + hook.matcher()) + ": "
                    + hook.name() + (hook.failsClosed() ? " (" + onFailure + " if it fails)" : ""));
        }
        return 0;
    }

    private void register(HookInstallation application, ApplicationDescriptor registration) {
        List<String> properties = getParent().getProperties();
        if (application.readRegistration().isEmpty()) {
            EntryUpdater.markTargetsComplete(application);
        }
        boolean isUnused = EntryUpdater.isUnused(application);
        if (isUnused && !getParent().createSelector().mayRegisterAs(application)) {
            application.turnOn();
        }
        application
                .readRegistration()
                .filter(known -> !isUnused && !known.jar().equals(registration.jar()))
                .ifPresent(known -> getOut().println("In every project, this jar replaces " + known.jar() + "."));
        application.deploy(registration);
        application.writeProperties(properties);
        if (!properties.isEmpty()) {
            getOut().println("Stored properties, for every project: "
                    + String.join(
                            ", ",
                            properties.stream().map(PropertyArguments::getName).toList()));
        }
    }

    /** Prints how the installation will differ from the request, before any file is changed. */
    private void printWarnings(Target target, ApplicationDescriptor registration) {
        String agent = target.agent().displayName();
        if (target.scope() != targetOptions.scope) {
            getOut().println(agent + " has no " + targetOptions.scope.label() + " scope; the nearest is "
                    + target.scope().label() + ".");
        }
        List<String> limitations = registration.getLimitations(target.agent());
        if (!limitations.isEmpty()) {
            getOut().println(agent + " cannot serve these hooks in full:");
            limitations.forEach(limitation -> getOut().println("  - " + limitation));
        }
    }
}
