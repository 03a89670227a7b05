package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.doctor.TextReport;
import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hooks replay}: finds the transcripts of a project, and replays them after a warning. */
@Command(
        name = "replay",
        description = "Runs the hooks on the prompts and tool calls of past sessions, and lists what they would stop.")
final class ReplayCommand extends Subcommand {

    /** The length beyond which Claude Code truncates a directory name and appends a hash. */
    private static final int MAX_DIRECTORY_NAME_LENGTH = 200;

    @Parameters(
            paramLabel = "PATH",
            description = "A transcript, or a directory of them. Default: Claude Code's transcripts of the project.")
    List<Path> paths = List.of();

    @Option(names = "--project", paramLabel = "DIR", description = "Default: the current directory.")
    Path project = Path.of("");

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask for confirmation on a terminal.")
    boolean confirmed;

    @Override
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectMatchingOrDefault();
    }

    @Override
    public Integer call() throws IOException {
        Path directory = TargetOptions.requireDirectory(project).toRealPath();
        List<Path> transcripts = findTranscripts(directory);
        getOut().println("Replaying " + TextReport.formatCount(transcripts.size(), "transcript")
                + ". The hook beans really run, with any side effects that they have. No tool runs, and session state"
                + " and the journal do not change.");
        Console console = confirmed ? null : System.console();
        if (console != null
                && !Objects.toString(console.readLine("Continue? [y/N] "), "").matches("(?i)\\s*y(es)?\\s*")) {
            throw new IllegalStateException("The replay was cancelled.");
        }
        try (TrialDispatcher dispatcher = new TrialDispatcher(getParent(), directory)) {
            TranscriptReplayer replayer = new TranscriptReplayer(dispatcher, directory, getOut());
            int exitCode = 0;
            for (Path transcript : transcripts) {
                try {
                    replayer.replay(transcript);
                } catch (UncheckedIOException | IllegalArgumentException e) {
                    System.err.println("Hookbeans: " + TrialDispatcher.formatText("" + e.getMessage()));
                    exitCode = CommandErrorHandler.ERROR_EXIT_CODE;
                }
            }
            replayer.printSummary();
            return exitCode;
        }
    }

    private List<Path> findTranscripts(Path directory) throws IOException {
        Path root =
                getParent().getInstallation().environment().claudeConfigDir().resolve("projects");
        List<Path> transcripts = new ArrayList<>();
        for (Path start : paths.isEmpty() ? findProjectDirectories(root, directory) : paths) {
            if (!Files.exists(start)) {
                throw new IllegalArgumentException("The transcript " + start + " does not exist.");
            }
            if (!Files.isDirectory(start)) {
                transcripts.add(start.toAbsolutePath());
                continue;
            }
            try (Stream<Path> files = Files.walk(start.toRealPath())) {
                files.filter(file -> file.toString().endsWith(".jsonl") && Files.isRegularFile(file))
                        .sorted()
                        .forEach(transcripts::add);
            } catch (IOException | UncheckedIOException e) {
                throw new IllegalArgumentException(
                        "Cannot list the transcripts in " + start + ": " + e.getMessage(), e);
            }
        }
        if (transcripts.isEmpty()) {
            throw new IllegalArgumentException(
                    paths.isEmpty()
                            ? root + " has no transcripts of " + directory + ". Specify --project DIR or a PATH."
                            : "There are no .jsonl files in " + paths + ".");
        }
        return transcripts.stream().distinct().toList();
    }

    private static List<Path> findProjectDirectories(Path root, Path project) throws IOException {
        StringBuilder encoded = new StringBuilder();
        // By UTF-16 unit, as Claude Code does.
        project.toString()
                .chars()
                .forEach(c -> encoded.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '-'));
        String name = encoded.length() > MAX_DIRECTORY_NAME_LENGTH
                ? encoded.substring(0, MAX_DIRECTORY_NAME_LENGTH) + "-\\w+"
                : encoded.toString();
        try (Stream<Path> directories = Files.isDirectory(root) ? Files.list(root) : Stream.empty()) {
            return directories
                    .filter(path -> String.valueOf(path.getFileName()).matches(name))
                    .toList();
        }
    }
}
