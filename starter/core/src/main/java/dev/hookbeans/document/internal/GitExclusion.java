package dev.hookbeans.document.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.internal.GitRepositories.Checkout;
import dev.hookbeans.internal.SymbolicLinks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pattern in {@code .git/info/exclude} that keeps one local settings file out of git. */
public final class GitExclusion {

    /** Distinguishes the patterns that may be removed again from the user's own. */
    private static final String COMMENT = "# Added by Hookbeans";

    private static final int GIT_TIMEOUT_SECONDS = 5;

    private final Checkout checkout;
    private final Path relativePath;

    private GitExclusion(Checkout checkout, Path file) {
        this.checkout = checkout;
        this.relativePath = checkout.root().relativize(file);
    }

    /**
     * Returns the exclusion of {@code file}. Empty unless {@code file} is a local settings file in a git checkout. It
     * need not exist.
     */
    public static Optional<GitExclusion> of(Path file) {
        if (!isLocalSettings(file)) {
            return Optional.empty();
        }
        Path real = SymbolicLinks.resolveQuietly(file.toAbsolutePath());
        return GitRepositories.findCheckout(real.resolveSibling(""))
                .filter(checkout -> Files.exists(checkout.commonDirectory().resolve("HEAD")))
                .map(checkout -> new GitExclusion(checkout, real));
    }

    public static boolean isLocalSettings(Path file) {
        return file.endsWith(".claude/settings.local.json");
    }

    /** Whether the file is in git's index, where no pattern has an effect. */
    public boolean isTracked(UserEnvironment environment) {
        return runGit(environment.variables(), "--literal-pathspecs", "ls-files", "--error-unmatch") == 0;
    }

    /** Whether {@code git add -A} would add the file. False if git cannot be run. */
    public boolean isAddable(UserEnvironment environment) {
        return runGit(environment.variables(), "check-ignore", "--quiet") == 1;
    }

    /** Whether the exclude file has the pattern. */
    public boolean isPresent() {
        return isIn(readText(getExcludeFile()));
    }

    /** Returns the new content of each exclude file in which a pattern must be added or removed. */
    public static Map<Path, byte[]> plan(Collection<Path> excluded, Collection<Path> released) {
        Map<Path, String> texts = new LinkedHashMap<>();
        for (Path file : released) {
            of(file).filter(exclusion -> !exclusion.isUsedByAnotherWorktree())
                    .ifPresent(exclusion ->
                            texts.put(exclusion.getExcludeFile(), exclusion.removeFrom(exclusion.getText(texts))));
        }
        for (Path file : excluded) {
            // Without HOME, git reads no global ignore file, which another account or container would lack.
            of(file).filter(exclusion -> !exclusion.isIn(exclusion.getText(texts))
                            && exclusion.runGit(Map.of(), "check-ignore", "--quiet", "--no-index") != 0)
                    .ifPresent(exclusion ->
                            texts.put(exclusion.getExcludeFile(), exclusion.addTo(exclusion.getText(texts))));
        }
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        texts.forEach((file, text) -> {
            if (!text.equals(readText(file))) {
                contents.put(file, text.getBytes(ISO_8859_1));
            }
        });
        return contents;
    }

    /** Replaces an exclude file atomically. It has no backup: undoing an edit plans its own exclusions. */
    public static void write(Path excludeFile, byte @Nullable [] content) {
        Path target = SymbolicLinks.resolveQuietly(excludeFile);
        Path temporary = target.resolveSibling("exclude.hookbeans");
        try {
            if (content == null || content.length == 0) {
                Files.deleteIfExists(target);
                return;
            }
            Files.createDirectories(target.resolveSibling(""));
            Files.deleteIfExists(temporary);
            if (Files.exists(target)) {
                Files.copy(target, temporary, StandardCopyOption.COPY_ATTRIBUTES);
            }
            Files.move(Files.write(temporary, content), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            temporary.toFile().delete();
            throw new DocumentException.Write(excludeFile, e);
        }
    }

    private Path getExcludeFile() {
        return checkout.commonDirectory().resolve("info/exclude");
    }

    private String getText(Map<Path, String> planned) {
        return planned.computeIfAbsent(getExcludeFile(), GitExclusion::readText);
    }

    /** Whether another worktree needs the pattern. All worktrees share one exclude file. */
    private boolean isUsedByAnotherWorktree() {
        return checkout.listWorktrees().stream()
                .anyMatch(root -> !root.equals(checkout.root()) && Files.exists(root.resolve(relativePath)));
    }

    private String getPattern() {
        String escaped = getGitPath().replaceAll("[\\\\*?\\[]", "\\\\$0").replaceAll("[\r\n]", "?");
        return new String(("/" + escaped).getBytes(UTF_8), ISO_8859_1);
    }

    private String getGitPath() {
        return relativePath.toString().replace(File.separatorChar, '/');
    }

    private boolean isIn(String text) {
        return text.lines().anyMatch(getPattern()::equals);
    }

    /**
     * Appends the pattern to {@code text}. Preserves the line ending style and a missing final line ending, so that
     * removal restores the same bytes.
     */
    private String addTo(String text) {
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        String lines = COMMENT + lineEnd + getPattern();
        return text.isEmpty() || text.endsWith("\n") ? text + lines + lineEnd : text + lineEnd + lines;
    }

    private String removeFrom(String text) {
        String lines = COMMENT + "\r?\n" + Pattern.quote(getPattern());
        return text.replaceAll("(?md)^" + lines + "\r?\n|\r?\n" + lines + "\\z", "");
    }

    /**
     * Runs git and returns its exit code, or -1 if it could not be run. The file system monitor is disabled, because it
     * would run the repository's code.
     */
    private int runGit(Map<String, String> variables, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--", "./" + getGitPath()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(checkout.root().toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> name.matches("GIT_.*|HOME|XDG_CONFIG_HOME"));
        for (String name : List.of("HOME", "XDG_CONFIG_HOME")) {
            Optional.ofNullable(variables.get(name))
                    .ifPresent(value -> builder.environment().put(name, value));
        }
        try {
            Process git = builder.start();
            try {
                return git.waitFor(GIT_TIMEOUT_SECONDS, TimeUnit.SECONDS) ? git.exitValue() : -1;
            } finally {
                git.destroyForcibly();
            }
        } catch (IOException _) {
            return -1;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return -1;
        }
    }

    /** Reads {@code file} as ISO-8859-1, which preserves every byte. An exclude file has no declared encoding. */
    private static String readText(Path file) {
        return new String(TextFile.read(file).bytes(), ISO_8859_1);
    }
}
