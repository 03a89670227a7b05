package dev.hookbeans.git;

import dev.hookbeans.git.TurnTracker.Baseline;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a project that changed since {@link TurnTracker#start}, including those that the turn committed. Ignored
 * files, symbolic links and the changes of a checkout or a pull are excluded.
 */
public final class TurnChanges {

    /** Matches a commit entry of the reflog. Group 1 is its time in epoch seconds. */
    private static final Pattern COMMIT_ENTRY = Pattern.compile("\\S+ \\S*@\\{(\\d+)} commit.*");

    private final GitClient git;
    private final Baseline baseline;
    private final Optional<String> baseCommit;
    private final List<Path> candidates;

    TurnChanges(GitClient git, Baseline baseline) {
        this.git = git;
        this.baseline = baseline;
        this.baseCommit = findBaseCommit();
        this.candidates = baseCommit.flatMap(this::listDifferences).orElseGet(() -> ProjectFiles.list(git.directory()));
    }

    /** The files that were created or modified. */
    public List<Path> modifiedFiles() {
        return candidates.stream()
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && isModified(file))
                .toList();
    }

    /** The committed files that are missing from a directory that was modified. Empty outside git. */
    public List<Path> deletedFiles() {
        return candidates.stream()
                .filter(file -> Files.notExists(file, LinkOption.NOFOLLOW_LINKS))
                .filter(file -> Stream.iterate(file, path -> path != null, Path::getParent)
                        .filter(Files::exists)
                        .limit(1)
                        .anyMatch(this::isModified))
                .toList();
    }

    /** The files that may differ from the {@link #baseCommit}, whenever they changed. Empty outside git. */
    public List<Path> uncommittedFiles() {
        return baseCommit.isPresent() ? candidates : List.of();
    }

    /** The last commit before the turn's own commits. Empty outside git. */
    public Optional<String> baseCommit() {
        return baseCommit;
    }

    /** Returns the text of {@code file} in the {@link #baseCommit}, or empty if it has none. */
    public Optional<String> readBaseContent(Path file) {
        String path = git.directory().relativize(file).toString().replace(File.separatorChar, '/');
        return baseCommit.flatMap(commit -> git.readOutput("cat-file", "blob", commit + ":./" + path));
    }

    private boolean isModified(Path path) {
        return path.toFile().lastModified() >= baseline.epochMillis();
    }

    private Optional<String> findBaseCommit() {
        return git.readOutput("reflog", "--date=unix", "--format=%H %gd %gs", "-n", "100", "HEAD")
                .flatMap(log -> log.lines().dropWhile(this::isCommitOfTurn).findFirst())
                .map(entry -> entry.substring(0, entry.indexOf(' ')));
    }

    private boolean isCommitOfTurn(String reflogEntry) {
        Matcher commit = COMMIT_ENTRY.matcher(reflogEntry);
        // The reflog has a resolution of one second, in which a command can both write and commit.
        return commit.matches()
                && Long.parseLong(commit.group(1)) >= baseline.epochMillis() / 1000
                && !reflogEntry.startsWith(baseline.headCommit() + " ");
    }

    private Optional<List<Path>> listDifferences(String commit) {
        return git.readPaths("diff-index", "--name-only", "--relative", "-z", commit, "--")
                .flatMap(tracked -> git.readPaths("ls-files", "--others", "--exclude-standard", "-z")
                        .map(untracked -> Stream.concat(tracked.stream(), untracked.stream())
                                .distinct()
                                .toList()));
    }
}
