package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import java.nio.file.Files;
import java.util.List;
import picocli.CommandLine.Command;

/**
 * Base class of {@code hooks on}, {@code off} and {@code stop}. They create no beans, so they work when the application
 * cannot start.
 */
abstract class SwitchCommand extends Subcommand {

    abstract void apply(HookInstallation application);

    @Override
    public final Integer call() {
        HookInstallation application = getParent().getInstallation();
        List<HookInstallation> registered = HookInstallation.listRegistered(application.environment());
        if (!Files.isDirectory(application.getDirectory())
                && !application.equals(getParent().createSelector().getDefault())) {
            throw new IllegalArgumentException("No application is installed as " + application.name() + "."
                    + (registered.isEmpty() ? "" : " These are:" + InstallationSelector.formatList(registered)));
        }
        apply(application);
        return 0;
    }

    /** {@code hooks stop}: stops the application's daemon. */
    @Command(name = "stop", description = "Stops the running listener. The next event starts it again.")
    static final class Stop extends SwitchCommand {
        @Override
        void apply(HookInstallation application) {
            getOut().println(application.name() + (application.stop() ? " has stopped." : " was not running."));
        }
    }

    /** {@code hooks off}: disables the application's hooks. */
    @Command(name = "off", description = "Lets every event pass, in every project, until `hooks on`.")
    static final class Off extends SwitchCommand {
        @Override
        void apply(HookInstallation application) {
            application.turnOff();
            getOut().println("The hooks of " + application.name()
                    + " are off in every project: they guard nothing until `hooks on`.");
            List<HookInstallation> others = HookInstallation.listRegistered(application.environment()).stream()
                    .filter(other -> !other.isOff())
                    .toList();
            if (!others.isEmpty()) {
                getOut().println("Other applications are still on:" + InstallationSelector.formatList(others));
            }
        }
    }

    /** {@code hooks on}: enables the application's hooks. */
    @Command(name = "on", description = "Turns the hooks on again.")
    static final class On extends SwitchCommand {
        @Override
        void apply(HookInstallation application) {
            application.turnOn();
            getOut().println("The hooks of " + application.name() + " are on.");
        }
    }
}
