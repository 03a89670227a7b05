package dev.hookbeans.harness.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/**
 * A picomatch glob (with braces, classes and extglobs) for forward-slash paths relative to a project root. Unlike
 * picomatch's default, wildcards also match directories that start with a dot.
 */
public final class Glob {

    private final String source;
    private final boolean negated;
    private final Pattern regex;

    /**
     * Compiles {@code source}.
     *
     * @throws IllegalArgumentException if {@code source} is not a valid glob
     */
    public Glob(String source) {
        this.source = source;
        this.negated = source.startsWith("!") && !source.startsWith("!(");
        String glob = source.substring(negated ? 1 : 0);
        try {
            this.regex = Pattern.compile(translateToRegex(glob.startsWith("./") ? glob.substring(2) : glob, "\\z"));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("`" + source + "` is not a glob: " + e.getDescription(), e);
        }
    }

    public boolean matches(String path) {
        return new StepLimiter().createMatcher(regex, path, 0, path.length()).matches() != negated;
    }

    @Override
    public String toString() {
        return source;
    }

    /**
     * Translates {@code glob} to a regex. {@code suffixRegex} matches the rest of the path, for a negation's lookahead.
     */
    private static String translateToRegex(String glob, String suffixRegex) {
        StringBuilder out = new StringBuilder();
        int index = 0;
        while (index < glob.length()) {
            char c = glob.charAt(index);
            boolean extglob = "?*+@!".indexOf(c) >= 0 && glob.startsWith("(", index + 1);
            int open = extglob ? index + 1 : index;
            List<String> alternatives = splitAlternatives(glob, open);
            if (alternatives.size() > 1 || (extglob && !alternatives.isEmpty())) {
                String rest = translateToRegex(
                        glob.substring(open + String.join("|", alternatives).length() + 2), suffixRegex);
                String group = alternatives.stream()
                        .map(alternative -> translateToRegex(alternative, rest + suffixRegex))
                        .collect(Collectors.joining("|", "(?:", ")"));
                if (c == '!') {
                    return out + "(?!" + group + rest + suffixRegex + ")[^/]*" + rest;
                }
                return out + group + (extglob && c != '@' ? String.valueOf(c) : "") + rest;
            }
            boolean segmentStart = index == 0 || glob.charAt(index - 1) == '/';
            int classEnd = c == '[' ? glob.indexOf(']', index + 2) : -1;
            if (segmentStart && glob.startsWith("**/", index)) {
                out.append("(?:.*/)?");
                index += 2;
            } else if (segmentStart && glob.startsWith("**", index) && index + 2 == glob.length()) {
                out.append(".*");
                index++;
            } else if (c == '*' || c == '?') {
                out.append(c == '*' ? "[^/]*" : "[^/]");
            } else if (classEnd > 0) {
                out.append(glob.substring(index, classEnd + 1).replaceFirst("^\\[[!^]", "[^/"));
                index = classEnd;
            } else {
                char literal = c == '\\' && index + 1 < glob.length() ? glob.charAt(++index) : c;
                out.append(literal < 128 && !Character.isLetterOrDigit(literal) ? "\\" : "")
                        .append(literal);
            }
            index++;
        }
        return out.toString();
    }

    /**
     * Returns the alternatives of the group that starts at {@code open}, or an empty list if there is no closed group.
     */
    private static List<String> splitAlternatives(String glob, int open) {
        char opening = glob.charAt(open);
        if (opening != '{' && opening != '(') {
            return List.of();
        }
        List<String> alternatives = new ArrayList<>();
        int depth = 0;
        int start = open + 1;
        for (int index = open; index < glob.length(); index++) {
            char c = glob.charAt(index);
            depth += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
            if (depth == 0 || (depth == 1 && c == (opening == '{' ? ',' : '|'))) {
                alternatives.add(glob.substring(start, index));
                start = index + 1;
            }
            if (depth == 0) {
                return List.copyOf(alternatives);
            }
        }
        return List.of();
    }
}
