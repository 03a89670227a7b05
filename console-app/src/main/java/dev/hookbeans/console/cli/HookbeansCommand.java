package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.command.internal.CommandErrorHandler;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** The root command. Without a subcommand, it opens the console. */
@Command(
        name = "hookbeans",
        description = "Opens the console on a directory, or runs a command on the configuration of coding agents.",
        mixinStandardHelpOptions = true,
        versionProvider = HookbeansCommand.Version.class,
        footer = {
            "  hooks      Install, serve or stop the built-in hooks: see `hookbeans hooks --help`.",
            "",
            "Exit codes: 0 no errors, 1 errors found, 2 could not run."
        })
public final class HookbeansCommand implements Callable<Integer> {

    /** Exit code: the command ran and found no errors. */
    public static final int OK = 0;

    /** Exit code: the command ran and found errors. */
    public static final int ERRORS_FOUND = 1;

    /** The subcommands, in the order of the help text. */
    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            NewCommand.class,
            DoctorCommand.class,
            SettingsCommand.class,
            ExplainCommand.class,
            ScanCommand.class,
            GuardsCommand.class,
            HarnessCommand.class,
            JavaCommand.class,
            PluginCommand.class,
            WireCommand.class,
            LinkCommand.class);

    /** The command-line arguments with which the console starts. */
    public record ConsoleRequest(
            Path directory,
            UserEnvironment environment,
            @Nullable Path overlay,
            boolean openBrowser,
            List<String> springArguments) {}

    private final UserEnvironment environment;
    private final Consumer<ConsoleRequest> console;

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "The project to open. Default: this directory.")
    private Path directory = Path.of("");

    @Option(names = "--port", paramLabel = "PORT", description = "The console's port. Default: 4665, or a free one.")
    private @Nullable Integer port;

    @Option(names = "--no-browser", description = "Only print the console's link.")
    private boolean noBrowser;

    @Unmatched
    private List<String> springArguments = new ArrayList<>();

    private HookbeansCommand(UserEnvironment environment, Consumer<ConsoleRequest> console) {
        this.environment = environment;
        this.console = console;
    }

    /** Runs a command line, and returns its exit code. */
    public static int execute(
            UserEnvironment environment,
            Consumer<ConsoleRequest> console,
            PrintWriter out,
            PrintWriter err,
            String... arguments) {
        CommandLine commandLine = new CommandLine(new HookbeansCommand(environment, console));
        // Parsing a subcommand's annotations is slow, so only the named subcommand is registered.
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
        return new CommandErrorHandler("hookbeans")
                .registerWith(commandLine)
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setExecutionStrategy(parsed -> {
                    try {
                        parsed.commandSpec()
                                .commandLine()
                                .<HookbeansCommand>getCommand()
                                .rejectUnmatchedArguments(parsed);
                        return new CommandLine.RunLast().execute(parsed);
                    } finally {
                        commandLine.getOut().flush();
                    }
                })
                .execute(arguments);
    }

    /** Rejects unknown arguments, except Spring's {@code --some.property=value} when there is no subcommand. */
    private void rejectUnmatchedArguments(CommandLine.ParseResult parsed) {
        CommandLine commandLine = parsed.commandSpec().commandLine();
        if (parsed.hasSubcommand() && (!parsed.matchedPositionals().isEmpty() || hasRootOption(parsed))) {
            throw new ParameterException(commandLine, "Put the command first, then its options and paths.");
        }
        for (String argument : springArguments) {
            if (parsed.hasSubcommand() || !argument.matches("--[\\w-]+\\.[^=]+=.*")) {
                throw new ParameterException(commandLine, "Unknown argument: " + argument);
            }
        }
    }

    private static boolean hasRootOption(CommandLine.ParseResult parsed) {
        return parsed.matchedOptions().stream().anyMatch(option -> !option.usageHelp() && !option.versionHelp());
    }

    @Override
    public Integer call() {
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException(
                    directory + " is neither a command nor a directory. See `hookbeans --help`.");
        }
        List<String> arguments = new ArrayList<>(springArguments);
        if (port != null) {
            arguments.add("--server.port=" + port);
        }
        console.accept(new ConsoleRequest(
                directory.toAbsolutePath().normalize(),
                shared.getEnvironment(),
                shared.getOverlay().orElse(null),
                !noBrowser,
                arguments));
        return OK;
    }

    UserEnvironment getEnvironment() {
        return environment;
    }

    /** Supplies the output of {@code --version}. */
    static final class Version implements IVersionProvider {

        @Override
        public String[] getVersion() {
            String version = HookbeansCommand.class.getPackage().getImplementationVersion();
            return new String[] {"hookbeans " + Objects.requireNonNullElse(version, "(development build)")};
        }
    }
}
