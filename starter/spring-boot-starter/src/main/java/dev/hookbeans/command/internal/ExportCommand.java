package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.install.internal.PluginExporter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code hooks export}: writes the application as a Claude Code plugin. */
@Command(
        name = "export",
        description = "Writes the application as a Claude Code plugin, which needs only a JRE to run.")
final class ExportCommand extends Subcommand {

    @Parameters(paramLabel = "DIR", description = "The plugin's directory. It may contain an earlier export.")
    Path directory = Path.of("");

    @Override
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectMatchingOrDefault();
    }

    @Override
    boolean usesStoredProperties() {
        return false;
    }

    @Override
    public Integer call() {
        getParent()
                .rejectCommandLineProperties(
                        "A plugin has only the jar: set properties in application-hooks.properties.");
        HostApplicationLauncher launcher = getParent().getLauncher();
        ApplicationDescriptor registration = launcher.createDescriptor();
        PluginExporter plugin = new PluginExporter(directory);
        String version = plugin.write(
                registration,
                launcher.getVersion().orElse("0.0.0"),
                getParent().getInstallation().environment());
        String id = PluginExporter.toPluginName(registration.name());
        getOut().println("Exported " + id + " " + version + " to " + plugin.directory());
        if (!getParent().getInstallation().readProperties().isEmpty()) {
            getOut().println("The properties that were given to `hooks install` are not part of the plugin.");
        }
        getOut().println("Share that directory, for instance as a git repository. To use it:");
        getOut().println("  claude plugin marketplace add DIRECTORY-OR-REPOSITORY");
        getOut().println("  claude plugin install " + id + "@" + id);
        return 0;
    }
}
