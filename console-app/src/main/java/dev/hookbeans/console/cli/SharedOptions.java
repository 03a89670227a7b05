package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.command.internal.DoctorCommandSupport.Format;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/**
 * The options and output streams of every command. Declare it as {@code @Mixin SharedOptions shared = new
 * SharedOptions()}.
 */
final class SharedOptions {

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "text|json",
            description = "What to print; doctor and scan also take sarif. Default: text.")
    private Format format = Format.TEXT;

    @Option(names = "--managed-dir", paramLabel = "DIR", description = "Overrides the managed settings directory.")
    private @Nullable Path managedDir;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "The file that the agent is given with --settings.")
    private @Nullable Path overlay;

    boolean isJsonFormat() {
        if (format == Format.SARIF) {
            throw new IllegalArgumentException("This command prints text or json, not sarif.");
        }
        return format == Format.JSON;
    }

    /** Returns the {@code --format} value, for commands that also support SARIF. */
    Format getFormat() {
        return format;
    }

    /** The user's environment, with {@code --managed-dir} applied. */
    UserEnvironment getEnvironment() {
        UserEnvironment environment =
                ((HookbeansCommand) getCommandSpec().root().userObject()).getEnvironment();
        return managedDir == null
                ? environment
                : environment.with(
                        "HOOKBEANS_MANAGED_DIR",
                        managedDir.toAbsolutePath().normalize().toString());
    }

    /** The file given as {@code --settings}. */
    Optional<Path> getOverlay() {
        if (overlay != null && !Files.exists(overlay)) {
            throw new IllegalArgumentException("The --settings file " + overlay + " does not exist.");
        }
        return Optional.ofNullable(overlay).map(file -> file.toAbsolutePath().normalize());
    }

    /** Standard output, in UTF-8. It is flushed when the command ends. */
    PrintWriter getOut() {
        return getCommandSpec().commandLine().getOut();
    }

    PrintWriter getErr() {
        return getCommandSpec().commandLine().getErr();
    }

    void printJson(Object value) {
        getOut().println(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    private CommandSpec getCommandSpec() {
        return Objects.requireNonNull(command);
    }
}
