package dev.hookbeans.doctor.explain;

import dev.hookbeans.internal.WildcardMatcher;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;

/**
 * The content of a Read or Edit rule: a gitignore pattern below a base directory.
 *
 * @param restricts whether it is a deny or ask rule, which ignores case and finds {@code dir/**} at any depth
 */
record PathPattern(Path base, String glob, boolean restricts) {

    /** The directories that the forms {@code ~/x}, {@code /x} and {@code x} start from. */
    record BaseDirectories(Path home, Path source, Path cwd) {}

    /**
     * Reads {@code //x}, {@code ~/x}, {@code /x}, {@code ./x} or {@code x}.
     */
    static PathPattern of(String content, BaseDirectories bases, boolean restricts) {
        if (content.startsWith("//")) {
            return new PathPattern(bases.cwd().resolve("/"), content.substring(2), restricts);
        }
        if (content.startsWith("~/")) {
            return new PathPattern(bases.home(), content.substring(2), restricts);
        }
        if (content.startsWith("/")) {
            return new PathPattern(bases.source(), content.substring(1), restricts);
        }
        String relative = content.replaceFirst("^\\./", "");
        String name = relative.replaceFirst(restricts ? "/(\\*\\*)?$" : "/$", "");
        return new PathPattern(bases.cwd(), name.contains("/") ? relative : "**/" + relative, restricts);
    }

    /**
     * Matches {@code file} against this pattern. As in gitignore, a pattern that matches a directory also matches its
     * contents.
     */
    RuleMatch matches(Path file) {
        if (!file.startsWith(base)) {
            return RuleMatch.NO;
        }
        if (glob.matches("(?s).*[\\[\\\\?!].*")) {
            // Character classes, escapes and negations have edge cases, so they are approximated.
            String widest = glob.replaceAll("\\[[^]]*]|\\\\.?|[?\\[]", "*").replace("!", "");
            return new PathPattern(base, widest, restricts).matches(file) == RuleMatch.NO
                    ? RuleMatch.NO
                    : RuleMatch.MAYBE;
        }
        List<String> names = StreamSupport.stream(base.relativize(file).spliterator(), false)
                .map(Path::toString)
                .toList();
        List<String> lowerCaseNames =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        boolean matchesIgnoringCase = WildcardMatcher.matchesPath(glob.toLowerCase(Locale.ROOT), lowerCaseNames);
        return RuleMatch.of(
                matchesIgnoringCase, restricts ? matchesIgnoringCase : WildcardMatcher.matchesPath(glob, names));
    }
}
