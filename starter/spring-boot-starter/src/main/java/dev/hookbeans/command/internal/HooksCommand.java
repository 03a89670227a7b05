package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.install.internal.PluginExporter;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The root of the {@code hooks} commands, as in {@code java -jar app.jar hooks install}. */
@Command(
        name = "hooks",
        description = "Installs, runs and inspects this application's hooks.",
        subcommands = {
            InstallCommand.class,
            UninstallCommand.class,
            ExportCommand.class,
            StatusCommand.class,
            DoctorCommand.class,
            TryCommand.class,
            ReplayCommand.class,
            LogCommand.class,
            ServeCommand.class,
            RunCommand.class,
            SwitchCommand.Stop.class,
            SwitchCommand.Off.class,
            SwitchCommand.On.class
        })
final class HooksCommand {

    private static final CommandErrorHandler ERROR_HANDLER = new CommandErrorHandler("Hookbeans");

    private final SpringApplication spring;
    private final UserEnvironment environment;
    private final List<String> givenProperties;
    private @Nullable Subcommand subcommand;
    private @Nullable HookInstallation application;
    private @Nullable HostApplicationLauncher host;
    private final OutputStream stdout;
    private final PrintWriter out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the versions of the application and of Hookbeans.")
    boolean version;

    private HooksCommand(
            SpringApplication spring, UserEnvironment environment, List<String> givenProperties, OutputStream stdout) {
        this.spring = spring;
        this.environment = environment;
        this.givenProperties = givenProperties;
        this.stdout = stdout;
        this.out = new PrintWriter(stdout, true, StandardCharsets.UTF_8);
    }

    static int execute(
            SpringApplication application, UserEnvironment environment, OutputStream stdout, String... args) {
        // Arguments such as --logging.level.root=debug are Spring's.
        Map<Boolean, List<String>> isProperty =
                Arrays.stream(args).collect(Collectors.partitioningBy(PropertyArguments::isProperty));
        HooksCommand command =
                new HooksCommand(application, environment, isProperty.getOrDefault(true, List.of()), stdout);
        if (List.of(args).equals(List.of("serve"))) { // Skips parsing, a tenth of a start that delays an event.
            ServeCommand serve = new ServeCommand();
            serve.parent = command;
            command.subcommand = serve;
            try {
                return serve.call();
            } catch (RuntimeException e) {
                return ERROR_HANDLER.reportFailure(e, new PrintWriter(System.err, true, System.err.charset()));
            }
        }
        CommandLine commands = new CommandLine(command);
        commands.getCommandSpec().versionProvider(command::formatVersions);
        commands.setExecutionStrategy(parsed -> {
            if (parsed.asCommandLineList().getLast().getCommand() instanceof Subcommand selected) {
                command.subcommand = selected;
            }
            return new CommandLine.RunLast().execute(parsed);
        });
        return ERROR_HANDLER
                .registerWith(commands)
                .setOut(command.out)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(isProperty.getOrDefault(false, List.of()).toArray(String[]::new));
    }

    private String[] formatVersions() {
        HostApplicationLauncher launcher = new HostApplicationLauncher(spring, environment, List.of());
        String version = HooksCommand.class.getPackage().getImplementationVersion();
        return new String[] {
            (launcher.getIdentity().application().name() + " "
                            + launcher.getVersion().orElse(""))
                    .strip(),
            "Hookbeans " + Objects.toString(version, "(development build)")
        };
    }

    /** The launcher of the selected {@link #application}, with its {@link #getProperties properties}. */
    HostApplicationLauncher getLauncher() {
        if (host == null) {
            HostApplicationLauncher launcher = new HostApplicationLauncher(spring, environment, getProperties());
            launcher.setApplicationName(getInstallation().name());
            host = launcher;
        }
        return host;
    }

    /**
     * Returns the installation that the command acts on.
     *
     * @throws IllegalStateException listing the candidates, if there is no {@code --name} and no single one
     */
    HookInstallation getInstallation() {
        if (application == null) {
            Subcommand selected = Objects.requireNonNull(subcommand);
            String name = selected.nameOption.name;
            application = name != null
                    ? new HookInstallation(name, environment)
                    : HookInstallation.findForDaemon(environment)
                            .orElseGet(() -> selected.selectInstallation(createSelector()));
        }
        return application;
    }

    InstallationSelector createSelector() {
        Class<?> main = spring.getMainApplicationClass();
        return new InstallationSelector(
                ApplicationIdentity.findJar(), main == null ? "application" : main.getName(), environment);
    }

    /** Returns the properties stored at install, overridden by those on the command line. */
    List<String> getProperties() {
        List<String> stored = Objects.requireNonNull(subcommand).usesStoredProperties()
                ? getInstallation().readProperties()
                : List.of();
        return PropertyArguments.merge(stored, getCommandLineProperties());
    }

    /**
     * Returns the properties on the command line, including the JVM's {@code -D} options unless this JVM is a daemon.
     */
    List<String> getCommandLineProperties() {
        return HookInstallation.findForDaemon(environment).isPresent()
                ? givenProperties
                : PropertyArguments.merge(PropertyArguments.readSystemProperties(), givenProperties);
    }

    /**
     * Rejects command-line properties, for a command whose result runs on other machines, where they would not apply.
     */
    void rejectCommandLineProperties(String action) {
        List<String> names = getCommandLineProperties().stream()
                .map(PropertyArguments::getName)
                .toList();
        if (!names.isEmpty()) {
            throw new IllegalArgumentException("Cannot store " + String.join(", ", names) + ". " + action);
        }
    }

    PrintWriter getOut() {
        return out;
    }

    OutputStream getStdout() {
        return stdout;
    }

    /** Registers the application of an exported plugin. Called by the plugin's setup script. */
    @Command(hidden = true)
    void adopt(@Parameters Path plugin, @Parameters String version) {
        new PluginExporter(plugin).registerApplication(version, environment);
    }
}
