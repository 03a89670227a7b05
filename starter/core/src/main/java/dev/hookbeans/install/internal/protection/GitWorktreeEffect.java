package dev.hookbeans.install.internal.protection;

import dev.hookbeans.Limits;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Predicts what a git command that discards changes does to one file, by read-only queries that run no filter or hook. */
final class GitWorktreeEffect {

    private static final Set<String> SUBCOMMANDS = Set.of("clean", "stash", "reset", "checkout", "switch", "restore");
    private static final Optional<String> DELETED = Optional.of("");

    private final ShellCommand command;
    private final Path directory;
    private final Path file;
    private final Map<String, String> environment;

    GitWorktreeEffect(ShellCommand command, Path directory, Path file, Map<String, String> environment) {
        this.command = command;
        this.directory = directory;
        this.file = file;
        this.environment = environment;
    }

    static boolean mayDiscardChanges(ShellCommand command) {
        return command.matches("git")
                && !command.isRemote()
                && command.subcommand().filter(SUBCOMMANDS::contains).isPresent();
    }

    /** Returns the file's text after the command, the empty string if it is deleted, or empty if it is unchanged. */
    Optional<String> predictText() {
        List<ShellWord> operands = command.operands();
        String revision = operands.isEmpty() ? "HEAD" : operands.getFirst().text();
        return switch (String.join(" ", command.subcommands())) {
            case "clean" -> isCleaned() ? DELETED : Optional.empty();
            case "stash", "stash push" ->
                operands.isEmpty() || isSelected(operands) ? predictStash() : Optional.empty();
            case "stash save" -> predictStash();
            case "reset" -> command.hasOption("--hard") ? readRevision(revision) : Optional.empty();
            case "switch" -> command.hasOption("--force") ? readRevision(revision) : Optional.empty();
            case "checkout" -> predictCheckout(revision);
            case "restore" -> predictRestore();
            default -> Optional.empty();
        };
    }

    private boolean isCleaned() {
        if (command.hasOption("--dry-run")
                || !(command.operands().isEmpty() ? file.startsWith(directory) : isSelected(command.operands()))) {
            return false;
        }
        List<String> options = new ArrayList<>(command.hasOption("-x") ? List.of() : List.of("--exclude-standard"));
        if (command.hasOption("-X")) {
            options.add("--ignored");
        }
        command.findOptionValues("--exclude").forEach(pattern -> options.add("--exclude=" + pattern.text()));
        // Without -d or a pathspec, git does not descend into a directory that has no tracked file.
        Path parent = file.resolveSibling("");
        return isListed(file, "--others", options)
                && (command.hasOption("-d", "-X")
                        || !command.operands().isEmpty()
                        || parent.equals(directory)
                        || isListed(parent, "--cached", List.of()));
    }

    private Optional<String> predictStash() {
        if (isListed(file, "--cached", List.of())) {
            return readRevision("HEAD");
        }
        boolean stashed = command.hasOption("--all", "--include-untracked")
                && isListed(file, "--others", command.hasOption("--all") ? List.of() : List.of("--exclude-standard"));
        return stashed ? DELETED : Optional.empty();
    }

    private Optional<String> predictCheckout(String revision) {
        List<ShellWord> operands = command.operands();
        boolean hasRevision = operands.size() > command.operandsAfterSeparator().size()
                && runGit(List.of("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}"))
                        .isPresent();
        List<ShellWord> paths = operands.subList(hasRevision ? 1 : 0, operands.size());
        if (paths.isEmpty()) {
            return command.hasOption("--force") ? readRevision(revision) : Optional.empty();
        }
        return isSelected(paths) ? readBlob(hasRevision ? revision : "") : Optional.empty();
    }

    private Optional<String> predictRestore() {
        boolean staged = command.hasOption("--staged");
        if ((staged && !command.hasOption("--worktree")) || !isSelected(command.operands())) {
            return Optional.empty();
        }
        List<ShellWord> sources = command.findOptionValues("--source");
        return readRevision(
                sources.isEmpty() ? (staged ? "HEAD" : "") : sources.getLast().text());
    }

    /**
     * Whether {@code pathspecs} may select the file. A dynamic pathspec, or one with pathspec magic, may select any
     * file.
     */
    private boolean isSelected(List<ShellWord> pathspecs) {
        return pathspecs.stream()
                .anyMatch(pathspec -> pathspec.text().startsWith(":")
                        || command.resolvePath(pathspec)
                                .map(path -> file.startsWith(path)
                                        || WildcardMatcher.matches(path.toString(), file.toString()))
                                .orElse(true));
    }

    /**
     * Returns the file's text in {@code revision}, where an empty revision is the index. A tracked file that the
     * revision lacks is treated as deleted.
     */
    private Optional<String> readRevision(String revision) {
        return readBlob(revision).or(() -> isListed(file, "--cached", List.of()) ? DELETED : Optional.empty());
    }

    private Optional<String> readBlob(String revision) {
        if (!directory.getRoot().equals(file.getRoot())) {
            return Optional.empty();
        }
        String relativePath = directory.relativize(file).toString().replace('\\', '/');
        return runGit(List.of("cat-file", "blob", "--end-of-options", revision + ":./" + relativePath));
    }

    private boolean isListed(Path path, String kind, List<String> options) {
        List<String> arguments = new ArrayList<>(List.of("--literal-pathspecs", "ls-files", kind));
        arguments.addAll(options);
        arguments.addAll(List.of("--", path.toString()));
        return runGit(arguments).filter(output -> !output.isEmpty()).isPresent();
    }

    /** Returns the output, or nothing if git fails, as it does outside a repository. */
    private Optional<String> runGit(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false")))
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.command().addAll(arguments);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("GIT_NO_LAZY_FETCH", "1");
        try {
            Process process = builder.start();
            String output;
            try (InputStream stream = process.getInputStream()) {
                output = new String(stream.readNBytes(Limits.FILE_BYTES), StandardCharsets.UTF_8);
            }
            return process.waitFor() == 0 ? Optional.of(output) : Optional.empty();
        } catch (IOException _) {
            // Without git or the directory, the command fails too.
            return Optional.empty();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
