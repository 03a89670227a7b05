package dev.hookbeans.java.internal.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prints the summary of a log file for the shell functions. Its class path has only {@link #CLASSES} and the JDK. */
final class SummaryMain {

    static final List<Class<?>> CLASSES = List.of(
            SummaryMain.class,
            BuildFailure.class,
            BuildLog.class,
            BuildLogParser.class,
            ProjectSources.class,
            StackTraceCondenser.class);

    private SummaryMain() {}

    /** Prints the summary. The arguments are the log file, the build's exit code and the project root. */
    public static void main(String[] arguments) throws IOException {
        Path logFile = Path.of(arguments[0]);
        // Unlike Files.lines, this reader replaces malformed input.
        try (var reader = new BufferedReader(new InputStreamReader(Files.newInputStream(logFile), UTF_8))) {
            BuildLog log = BuildLog.parse(reader.lines(), Path.of(arguments[2]));
            System.out.writeBytes((log.formatSummary(Integer.parseInt(arguments[1])) + "\n").getBytes(UTF_8));
        }
    }
}
