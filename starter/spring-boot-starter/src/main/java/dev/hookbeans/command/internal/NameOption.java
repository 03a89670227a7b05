package dev.hookbeans.command.internal;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --name} option, which every command accepts. */
final class NameOption {

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The application's name. Default: as it was installed, or the jar's name less its version.")
    @Nullable
    String name;
}
