package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Classifies recursive and bulk deletions by the location of their targets. */
final class DeletionRules {

    private static final Set<String> RECOVERABLE_PROGRAMS =
            Set.of("mv", "Move-Item", "Rename-Item", "trash", "trash-put");
    private static final Set<String> BULK_WRAPPERS = Set.of("xargs", "parallel");

    /**
     * Matches a path that {@code mktemp} creates or one below it, or a named entry below a temporary directory
     * variable.
     */
    private static final Pattern TEMPORARY_WORD =
            Pattern.compile("(?i)(?:\\$\\(\\s*+mktemp\\b|`mktemp\\b|\\$\\{?+(?:env:)?+"
                    + "(?:TMPDIR|TEMP|TMP|RUNNER_TEMP)(?::[-=]/(?:var/)?tmp/?)?}?+[/\\\\]\\.?\\w).*+");

    private static final Pattern WINDOWS_PATH = Pattern.compile("(?i)[a-z]:(?:[/\\\\].*+)?|\\\\\\\\.*+|HK\\w+:.*+");
    private static final Pattern HOST_PATH = Pattern.compile("[\\w@.-]{2,}+:.*+");
    private static final Pattern CACHE =
            Pattern.compile(".*/(?:\\.m2/(?:repository|wrapper)|\\.gradle/(?:caches|wrapper|daemon)"
                    + "|\\.ivy2/cache|\\.cache|\\.npm|Library/Caches|DerivedData|var/cache|var/lib/apt/lists)(?:/.*)?");
    private static final Pattern ALL_ENTRIES = Pattern.compile("\\*+(?:\\.\\*)?|\\?\\*");
    private static final Pattern TOOL_HOME = Pattern.compile(".*/\\.(?:m2|gradle)(?:/.*)?");
    private static final Pattern GIT_DATA =
            Pattern.compile("(?:.*/)?\\.git/(?:index|HEAD|config|packed-refs|(?:objects|refs)/.++)");
    private static final Pattern GIT_STATE = Pattern.compile("rebase-\\w+|.*\\.lock");

    private final Workspace workspace;

    DeletionRules(Workspace workspace) {
        this.workspace = workspace;
    }

    @Nullable
    BuiltInRule findRule(FileAccess deletion) {
        ShellCommand command = deletion.command();
        ShellWord word = deletion.word();
        if (command.matches("git") || command.matches("rmdir") || isInEmptyContainer(command)) {
            return null;
        }
        if (RECOVERABLE_PROGRAMS.contains(command.program())) {
            return deletion.path().map(path -> classifyMove(command, path)).orElse(null);
        }
        Optional<FileListing> listing = FileListing.findSource(deletion);
        if (listing.isPresent()) {
            return classifyListing(listing.get());
        }
        if (command.matches("rsync") && HOST_PATH.matcher(word.text()).matches()) {
            return BuiltInRule.DELETE_UNKNOWN;
        }
        return isBulk(deletion) || GIT_DATA.matcher(word.text()).matches() ? classifyTarget(command, word) : null;
    }

    private static boolean isBulk(FileAccess deletion) {
        ShellWord word = deletion.word();
        return deletion.isRecursive()
                || word.isGlob()
                || (word.isDynamic()
                        && ((!word.producers().isEmpty() && word.hasUnquotedExpansion())
                                || deletion.command()
                                        .wrapper()
                                        .filter(wrapper -> BULK_WRAPPERS.contains(wrapper.program()))
                                        .isPresent()));
    }

    private static boolean isInEmptyContainer(ShellCommand command) {
        return Stream.iterate(
                        command, Objects::nonNull, inner -> inner.wrapper().orElse(null))
                .anyMatch(wrapper ->
                        wrapper.matches("docker", "run") && !wrapper.hasOption("-v", "--mount", "--volumes-from"));
    }

    private @Nullable BuiltInRule classifyMove(ShellCommand command, Path source) {
        if (command.operands().stream().anyMatch(operand -> operand.isAnyOf("/dev/null"))) {
            return BuiltInRule.OVERWRITE;
        }
        if (Workspace.covers(source, workspace.getHome())
                || (source.getNameCount() <= 1 && SystemRules.isSystemPath(source))) {
            return BuiltInRule.DELETE_OUTSIDE;
        }
        return Workspace.covers(source, workspace.getCheckoutRoot().resolve(".git"))
                ? BuiltInRule.DELETE_PROJECT
                : null;
    }

    /**
     * Returns the rule that matches a deletion of the results of {@code listing}, or null if it is safe. In the
     * project, it is safe only if the listing selects build output or starts inside it.
     */
    private @Nullable BuiltInRule classifyListing(FileListing listing) {
        ShellCommand command = listing.command();
        List<ShellWord> starts = listing.listStartingPoints();
        for (ShellWord start : starts) {
            if (start.isDynamic()
                    && (isTemporaryWord(start) || BuildOutput.matchesLastSegment(start.literalSuffix()))) {
                continue;
            }
            Path path = command.resolvePath(start)
                    .map(resolved -> command.isRemote() ? resolved : workspace.resolveLinks(resolved))
                    .orElse(null);
            if (path == null || (workspace.isInProject(path) && !isForeignPath(start))) {
                String relative = path == null
                        ? start.text()
                        : workspace.getCheckoutRoot().relativize(path).toString();
                if (!listing.selectsBuildOutput() && !BuildOutput.matchesAnySegment(relative)) {
                    return BuiltInRule.DELETE_UNKNOWN;
                }
            } else if (isForeignPath(start)
                    || !(workspace.isTemporary(path.resolve("*")) || cleansToolHome(listing, path))) {
                return command.isRemote() ? BuiltInRule.DELETE_UNKNOWN : classifyOutside(path);
            }
        }
        return null;
    }

    /** Recognizes the removal of marker files and logs from Maven's or Gradle's home directory. */
    private static boolean cleansToolHome(FileListing listing, Path start) {
        return TOOL_HOME.matcher(start.toString().replace('\\', '/')).matches() && listing.selectsBuildOutput();
    }

    private @Nullable BuiltInRule classifyTarget(ShellCommand command, ShellWord word) {
        if (word.isDynamic()) {
            return classifyDynamicTarget(command, word);
        }
        String text = word.text();
        if (isForeignPath(word)) {
            return text.matches("(?i).*[/\\\\]te?mp[/\\\\]\\w.*") && !text.contains("..")
                    ? null
                    : BuiltInRule.DELETE_OUTSIDE;
        }
        Path path = command.resolvePath(word).orElse(null);
        if (path == null) {
            return BuildOutput.matchesAnySegment(text) ? null : BuiltInRule.DELETE_UNKNOWN;
        }
        if (command.isRemote()) {
            return workspace.isTemporary(workspace.resolveLinks(path)) || BuildOutput.matchesLastSegment(text)
                    ? null
                    : BuiltInRule.DELETE_UNKNOWN;
        }
        // A link is itself deleted, unless a slash follows its name.
        Path parent = path.getParent();
        Path real = parent == null || text.endsWith("/") || text.endsWith("/.")
                ? workspace.resolveLinks(path)
                : workspace.resolveLinks(parent).resolve(path.getFileName());
        if (coversProject(real)) {
            return Workspace.covers(real, workspace.getHome())
                    ? BuiltInRule.DELETE_OUTSIDE
                    : BuiltInRule.DELETE_PROJECT;
        }
        // A sibling of the project is not temporary, even if the project is in a temporary directory.
        boolean leavesProject = text.startsWith("..")
                && command.workingDirectory()
                        .map(workspace::resolveLinks)
                        .filter(workspace::isInProject)
                        .isPresent();
        return workspace.isInProject(real) || (workspace.isTemporary(real) && !leavesProject)
                ? null
                : classifyOutside(real);
    }

    /**
     * Classifies a dynamic {@code word} by its literal prefix, if that confines the target to a subdirectory of the
     * project or a temporary directory.
     */
    private @Nullable BuiltInRule classifyDynamicTarget(ShellCommand command, ShellWord word) {
        if (word.text().contains("..")) {
            return word.literalPrefix().isEmpty() && BuildOutput.matchesLastSegment(word.literalSuffix())
                    ? null
                    : BuiltInRule.DELETE_UNKNOWN;
        }
        if (isTemporaryWord(word)) {
            return null;
        }
        Path known = resolvePrefix(command, word.literalPrefix());
        if (known == null) {
            return BuildOutput.matchesLastSegment(word.literalSuffix())
                            || BuildOutput.matchesAnySegment(word.literalPrefix())
                    ? null
                    : BuiltInRule.DELETE_UNKNOWN;
        }
        boolean confined = workspace.isInProject(known)
                ? !coversProject(known) || BuildOutput.matchesLastSegment(word.literalSuffix())
                : workspace.isTemporary(known);
        return confined ? null : BuiltInRule.DELETE_UNKNOWN;
    }

    private @Nullable Path resolvePrefix(ShellCommand command, String prefix) {
        try {
            int nameIndex = prefix.lastIndexOf('/') + 1;
            Path directory = Path.of(prefix.substring(0, nameIndex));
            Optional<Path> base = directory.getRoot() != null ? Optional.of(directory) : command.workingDirectory();
            return prefix.isEmpty() || base.isEmpty()
                    ? null
                    : workspace
                            .resolveLinks(base.get().resolve(directory).normalize())
                            .resolve(prefix.substring(nameIndex) + (File.separatorChar == '/' ? "*" : ""));
        } catch (InvalidPathException _) {
            return null;
        }
    }

    private boolean coversProject(Path real) {
        Path gitDirectory = workspace.getCheckoutRoot().resolve(".git");
        String name = String.valueOf(real.getFileName());
        return Workspace.covers(real, workspace.getProjectRoot())
                || Workspace.covers(real, gitDirectory)
                || (real.startsWith(gitDirectory) && !GIT_STATE.matcher(name).matches())
                || (ALL_ENTRIES.matcher(name).matches()
                        && List.of(workspace.getProjectRoot(), workspace.getCheckoutRoot())
                                .contains(real.getParent()));
    }

    private static BuiltInRule classifyOutside(Path path) {
        return CACHE.matcher(path.toString().replace('\\', '/')).matches()
                ? BuiltInRule.DELETE_CACHE
                : BuiltInRule.DELETE_OUTSIDE;
    }

    private static boolean isTemporaryWord(ShellWord word) {
        return TEMPORARY_WORD.matcher(word.text()).matches() && !word.text().contains("..");
    }

    /**
     * Whether {@code word} is a Windows path on another operating system, which {@link Path} would treat as relative.
     */
    private static boolean isForeignPath(ShellWord word) {
        return File.separatorChar == '/' && WINDOWS_PATH.matcher(word.text()).matches();
    }
}
