package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.shell.FileAccess;
import java.nio.file.Path;
import java.util.List;

/**
 * Path patterns as in {@code .gitignore}: one without a slash matches at any depth, and a directory includes its
 * contents. A pattern is relative to the project unless it starts with {@code /} or {@code ~/}.
 */
public final class PathPatterns {

    /** A pattern, split after its leading literal directories. */
    private record Glob(Path base, String remainder) {}

    private final List<Glob> globs;

    public PathPatterns(List<String> patterns, Path projectRoot, Path home) {
        this.globs = patterns.stream()
                .map(pattern -> pattern.startsWith("~/")
                        ? parseGlob(home, pattern.substring(2))
                        : parseGlob(projectRoot, pattern.matches("[^/]*/?") ? "**/" + pattern : pattern))
                .toList();
    }

    private static Glob parseGlob(Path directory, String pattern) {
        int wildcardIndex = pattern.indexOf('*');
        int literalEnd = wildcardIndex < 0 ? pattern.length() : pattern.lastIndexOf('/', wildcardIndex) + 1;
        return new Glob(
                directory.resolve(pattern.substring(0, literalEnd)).normalize(),
                pattern.substring(literalEnd).replaceFirst("(^|/)(\\*\\*)?$", ""));
    }

    /** Returns whether a pattern matches the absolute path {@code file}. */
    public boolean matches(Path file) {
        return globs.stream()
                .anyMatch(glob -> file.startsWith(glob.base)
                        && (glob.remainder.isEmpty()
                                || WildcardMatcher.matchesPath(
                                        glob.remainder,
                                        List.of(glob.base
                                                .relativize(file)
                                                .toString()
                                                .split("[/\\\\]", -1)))));
    }

    /**
     * Returns whether a pattern matches {@code access}, including a change to a matching directory through a wildcard
     * or a parent directory.
     */
    boolean matches(FileAccess access) {
        return access.path().or(access::knownPath).filter(this::matches).isPresent()
                || (access.kind() != FileAccess.Kind.READ
                        && globs.stream()
                                .anyMatch(glob -> !glob.remainder.startsWith("**/") && access.affects(glob.base)));
    }
}
