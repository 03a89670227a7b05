package dev.hookbeans.document.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Suggests the valid name that is closest to a misspelled one. */
public final class NameSuggester {

    private NameSuggester() {}

    /**
     * Returns the closest candidate, ignoring case and separators, within one edit per six letters and at most two
     * edits.
     */
    public static Optional<String> findClosestName(String input, Collection<String> candidates) {
        String word = normalizeName(input);
        int maxDistance = Math.min(2, word.length() / 6 + (word.length() > 3 && word.length() < 6 ? 1 : 0));
        return candidates.stream()
                .filter(name -> Math.abs(name.length() - input.length()) <= 6)
                .filter(name -> computeEditDistance(word, normalizeName(name)) <= maxDistance)
                .min(Comparator.comparingInt(name -> computeEditDistance(word, normalizeName(name))));
    }

    /** Whether two names differ only in case and separators. */
    public static boolean isSameNormalizedName(String one, String other) {
        return normalizeName(one).equals(normalizeName(other));
    }

    private static String normalizeName(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").strip();
    }

    /** Returns the Levenshtein distance. */
    private static int computeEditDistance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
