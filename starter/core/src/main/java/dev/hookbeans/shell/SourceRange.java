package dev.hookbeans.shell;

/**
 * A range of characters in {@link ShellScript#source()}. For text that the shell assembles and parses again, as
 * {@code eval} does, it is the range of the words that the text came from.
 *
 * @param start the index of the first character
 * @param end the index after the last character
 */
public record SourceRange(int start, int end) {

    /** Returns the characters of {@code source} in this range. */
    public String extractFrom(String source) {
        return source.substring(start, end);
    }
}
