package dev.hookbeans.command.internal;

import dev.hookbeans.internal.LocaleDiagnostics;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Reports an invalid argument or a failed command on standard error, without a stack trace.
 *
 * @param programName the prefix of each message
 */
public record CommandErrorHandler(String programName)
        implements IParameterExceptionHandler, IExecutionExceptionHandler {

    /** The exit code of a command that could not run. */
    public static final int ERROR_EXIT_CODE = 2;

    /** Handles the errors of {@code commandLine} and of the subcommands that it already has. */
    public CommandLine registerWith(CommandLine commandLine) {
        return commandLine.setParameterExceptionHandler(this).setExecutionExceptionHandler(this);
    }

    @Override
    public int handleParseException(ParameterException failure, String[] arguments) {
        CommandLine command = failure.getCommandLine();
        PrintWriter err = command.getErr();
        reportFailure(failure, err);
        UnmatchedArgumentException.printSuggestions(failure, err);
        err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        err.flush();
        return ERROR_EXIT_CODE;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parseResult) {
        return reportFailure(failure, command.getErr());
    }

    /** Prints the message of {@code failure} and returns {@link #ERROR_EXIT_CODE}. */
    public int reportFailure(Exception failure, PrintWriter err) {
        err.println(programName + ": " + Objects.toString(failure.getMessage(), failure.toString())
                + LocaleDiagnostics.getLocaleHint(failure));
        err.flush();
        return ERROR_EXIT_CODE;
    }
}
