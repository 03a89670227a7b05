package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.EntryUpdater;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hooks uninstall}: removes the application's entries and stops its daemon. */
@Command(name = "uninstall", description = "Removes this application's entries, and nothing else.")
final class UninstallCommand extends Subcommand {

    @Mixin
    TargetOptions targetOptions = new TargetOptions();

    @Override
    public Integer call() {
        HookInstallation application = getParent().getInstallation();
        ApplicationInstaller installer = new ApplicationInstaller(application);
        List<Target> targets = targetOptions.resolveTargets(application.environment());
        if (targetOptions.dryRun) {
            EditPlan planned = installer.planUninstall(targets);
            getOut().println(planned.isEmpty() ? "Nothing would change." : planned.diff());
            return 0;
        }
        List<Path> files = targets.stream().map(installer::resolveFile).toList();
        EditPlan applied = installer.uninstall(targets);
        for (Target target : targets) {
            Path file = files.get(targets.indexOf(target));
            getOut().println((applied.files().contains(file) ? "Removed " : "No entry of ") + application.name()
                    + " in " + file);
            InstallStatus.of(application, target.agent(), target.project())
                    .places()
                    .forEach(location -> getOut().println("  Still installed with --scope "
                            + location.scope().label() + ", in " + location.file()));
        }
        if (!applied.isEmpty()) {
            EntryUpdater.releaseNameIfUnused(application);
            application.stop(); // If another project still uses it, its next event starts it again.
        }
        return 0;
    }
}
