package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** Base class of the subcommands of {@code hooks}. Calling one returns its exit code. */
abstract class Subcommand implements Callable<Integer> {

    @ParentCommand
    @Nullable
    HooksCommand parent;

    @Mixin
    NameOption nameOption = new NameOption();

    /** The installation to act on without {@code --name}. */
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectExisting();
    }

    /** Whether the properties that were stored at install apply to this command. */
    boolean usesStoredProperties() {
        return true;
    }

    final HooksCommand getParent() {
        return Objects.requireNonNull(parent);
    }

    final PrintWriter getOut() {
        return getParent().getOut();
    }
}
