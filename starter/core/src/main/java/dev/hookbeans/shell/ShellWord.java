package dev.hookbeans.shell;

import java.util.List;
import java.util.Optional;

/**
 * One argument as the program receives it: quotes removed, braces and known variables expanded. A part that is known
 * only at run time makes the word {@linkplain #isDynamic() dynamic}. Globs are not expanded.
 */
public final class ShellWord {

    static final int GLOB = 1;
    static final int HOME_RELATIVE = 2;
    static final int UNQUOTED_EXPANSION = 4;

    /**
     * The delimiter of an unknown part. No argument can contain NUL, so a pair of them encloses each unknown part. Its
     * ASCII characters are shifted into the private use area, so that it stays inert when the word is split, or parsed
     * again as a script.
     */
    static final char MARKER = '\0';

    private static final int SHIFT = 0xE000;

    final String encoded;
    final int flags;
    private final SourceRange range;
    private final List<ShellCommand> producers;

    ShellWord(String encoded, int flags, SourceRange range, List<ShellCommand> producers) {
        this.encoded = encoded;
        this.flags = flags;
        this.range = range;
        this.producers = producers;
    }

    ShellWord(String encoded, SourceRange range) {
        this(encoded, 0, range, List.of());
    }

    static String encodeUnknown(String written) {
        StringBuilder encoded = new StringBuilder().append(MARKER);
        for (char character : decode(written).toCharArray()) {
            encoded.append(character < 128 ? (char) (character + SHIFT) : character);
        }
        return encoded.append(MARKER).toString();
    }

    private static String decode(String encoded) {
        if (encoded.indexOf(MARKER) < 0) {
            return encoded;
        }
        StringBuilder text = new StringBuilder();
        boolean unknown = false;
        for (int index = 0; index < encoded.length(); index++) {
            char character = encoded.charAt(index);
            if (character == MARKER) {
                unknown = !unknown;
            } else {
                text.append(
                        unknown && character >= SHIFT && character < SHIFT + 128
                                ? (char) (character - SHIFT)
                                : character);
            }
        }
        return text.toString();
    }

    /** Returns the value, or nothing if the word is dynamic. The value of a glob is its pattern. */
    public Optional<String> value() {
        return isDynamic() ? Optional.empty() : Optional.of(encoded);
    }

    /** Returns the value with each unknown part as it was written, such as {@code $DIR/build}. */
    public String text() {
        return decode(encoded);
    }

    /** Returns whether the value is known, and equal to one of {@code values}. */
    public boolean isAnyOf(String... values) {
        return List.of(values).contains(encoded);
    }

    /** Returns whether any part is known only at run time. */
    public boolean isDynamic() {
        return encoded.indexOf(MARKER) >= 0;
    }

    /** Returns whether the shell replaces the word with the names of matching files. */
    public boolean isGlob() {
        return (flags & GLOB) != 0;
    }

    /** Returns whether the word starts with {@code ~} or {@code $HOME}, whether or not that directory is known. */
    public boolean isHomeRelative() {
        return (flags & HOME_RELATIVE) != 0;
    }

    /** Returns whether an expansion stands outside quotes, so that a space in its value splits the word. */
    public boolean hasUnquotedExpansion() {
        return (flags & UNQUOTED_EXPANSION) != 0;
    }

    /** Returns the text before the first unknown part or wildcard: {@code build/} of {@code build/$NAME}. */
    public String literalPrefix() {
        String known = isDynamic() ? encoded.substring(0, encoded.indexOf(MARKER)) : encoded;
        int wildcardIndex = isGlob() ? GlobMatcher.findWildcard(known) : -1;
        return wildcardIndex < 0 ? known : known.substring(0, wildcardIndex);
    }

    /** Returns the text after the last unknown part: {@code /.env} of {@code $DIR/.env}. */
    public String literalSuffix() {
        return encoded.substring(encoded.lastIndexOf(MARKER) + 1);
    }

    /**
     * Returns the commands that the value comes from: those of a command or process substitution, also by way of a
     * variable, and those that feed {@code xargs}, {@code read} or {@code find -exec}.
     */
    public List<ShellCommand> producers() {
        return producers;
    }

    /** Returns the word's range in the source. */
    public SourceRange range() {
        return range;
    }

    ShellWord withEncoded(String replacement) {
        return new ShellWord(replacement, flags, range, producers);
    }

    ShellWord dropPrefix(int length) {
        return withEncoded(encoded.substring(length));
    }

    @Override
    public String toString() {
        return text();
    }
}
