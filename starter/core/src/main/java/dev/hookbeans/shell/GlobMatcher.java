package dev.hookbeans.shell;

/** Matches the shell's patterns: {@code *}, {@code ?} and bracket expressions. */
final class GlobMatcher {

    private GlobMatcher() {}

    /** Returns the index of the first pattern character of {@code text}, or -1. */
    static int findWildcard(String text) {
        int lastClose = text.lastIndexOf(']');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '*' || character == '?' || (character == '[' && lastClose > index + 1)) {
                return index;
            }
        }
        return -1;
    }

    static boolean matches(String pattern, String text) {
        int patternIndex = 0;
        int textIndex = 0;
        int starIndex = -1;
        int starTextIndex = 0;
        while (textIndex < text.length()) {
            if (pattern.startsWith("*", patternIndex)) {
                starIndex = ++patternIndex;
                starTextIndex = textIndex;
                continue;
            }
            patternIndex = matchCharacter(pattern, patternIndex, text.charAt(textIndex++));
            if (patternIndex < 0) {
                if (starIndex < 0) {
                    return false;
                }
                patternIndex = starIndex;
                textIndex = ++starTextIndex;
            }
        }
        while (pattern.startsWith("*", patternIndex)) {
            patternIndex++;
        }
        return patternIndex == pattern.length();
    }

    /** Returns the index after the element at {@code index} if that matches {@code character}, or else -1. */
    private static int matchCharacter(String pattern, int index, char character) {
        if (index == pattern.length()) {
            return -1;
        }
        boolean negated = pattern.startsWith("[!", index) || pattern.startsWith("[^", index);
        int first = index + (negated ? 2 : 1);
        int close = pattern.charAt(index) == '[' ? pattern.indexOf(']', first + 1) : -1;
        if (close < 0) {
            return pattern.charAt(index) == '?' || pattern.charAt(index) == character ? index + 1 : -1;
        }
        if (pattern.startsWith("[:", first) && pattern.startsWith("]", close + 1)) {
            // A character class is approximated by any character.
            return close + 2;
        }
        boolean found = false;
        int member = first;
        while (member < close) {
            int last = member + 2 < close && pattern.charAt(member + 1) == '-' ? member + 2 : member;
            found |= pattern.charAt(member) <= character && character <= pattern.charAt(last);
            member = last + 1;
        }
        return found != negated ? close + 1 : -1;
    }
}
