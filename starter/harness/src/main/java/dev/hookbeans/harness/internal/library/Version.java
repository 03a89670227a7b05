package dev.hookbeans.harness.internal.library;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A version such as {@code 4.2.0} or {@code 4.0.0-beta.59}. Only its leading numbers are compared. */
public record Version(String text) implements Comparable<Version> {

    private static final Pattern FORMAT = Pattern.compile("\\d{1,9}(\\.\\d{1,9}){0,3}([.+-][A-Za-z+][\\w.+-]*|-\\d+)?");

    public static Optional<Version> parse(String text) {
        return Optional.of(text.strip()).filter(FORMAT.asMatchPredicate()).map(Version::new);
    }

    /** Returns true if {@code minimum} is null, or if {@code version} is present and at least {@code minimum}. */
    public static boolean meetsMinimum(Optional<Version> version, @Nullable Version minimum) {
        return minimum == null || (version.isPresent() && version.get().compareTo(minimum) >= 0);
    }

    @Override
    public int compareTo(Version other) {
        return Arrays.compare(parseComponents(), other.parseComponents());
    }

    private int[] parseComponents() {
        int[] numbers = new int[4];
        int index = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isDigit(c)) {
                numbers[index] = numbers[index] * 10 + (c - '0');
            } else if (c != '.' || ++index == numbers.length) {
                break;
            }
        }
        return numbers;
    }

    @Override
    public String toString() {
        return text;
    }

    /** Like {@link #parse}, but throws {@link IllegalArgumentException} if {@code text} is not a version. */
    public static Version parseRequired(String text) {
        return parse(text).orElseThrow(() -> new IllegalArgumentException("`" + text + "` is not a version"));
    }
}
