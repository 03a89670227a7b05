package dev.hookbeans.internal;

import java.util.List;

/** Matches patterns in which {@code *} matches any text, as in Claude Code's rules for commands, tools and URLs. */
public final class WildcardMatcher {

    private WildcardMatcher() {}

    /** Whether {@code pattern} matches all of {@code text}. It never backtracks. */
    public static boolean matches(String pattern, String text) {
        String[] literals = pattern.split("\\*", -1);
        if (literals.length == 1 || !text.startsWith(literals[0])) {
            return pattern.equals(text);
        }
        int index = literals[0].length();
        for (int i = 1; i < literals.length - 1; i++) {
            int matchIndex = text.indexOf(literals[i], index);
            if (matchIndex < 0) {
                return false;
            }
            index = matchIndex + literals[i].length();
        }
        String last = literals[literals.length - 1];
        return text.length() - last.length() >= index && text.endsWith(last);
    }

    /** Whether {@code glob}, in which {@code **} spans directories, matches the path {@code names} or a parent of it. */
    public static boolean matchesPath(String glob, List<String> names) {
        // matchedPrefixes[i]: the segments so far can account for exactly the first i names.
        boolean[] matchedPrefixes = new boolean[names.size() + 1];
        matchedPrefixes[0] = true;
        for (String segment : glob.replaceFirst("/$", "/*").split("/", -1)) {
            boolean[] next = new boolean[matchedPrefixes.length];
            for (int i = 0; i < next.length; i++) {
                next[i] = segment.equals("**")
                        ? matchedPrefixes[i] || (i > 0 && next[i - 1])
                        : i > 0 && matchedPrefixes[i - 1] && matches(segment, names.get(i - 1));
            }
            matchedPrefixes = next;
        }
        for (boolean prefix : matchedPrefixes) {
            if (prefix) {
                return true;
            }
        }
        return false;
    }
}
