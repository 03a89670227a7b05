package dev.hookbeans.event;

import dev.hookbeans.internal.JavaScriptRegex;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A hook's matcher, read as Claude Code reads it: empty or {@code *} matches everything; plain names joined by
 * {@code |} or commas match exactly; anything else is an unanchored JavaScript regular expression, and one that does
 * not compile matches nothing.
 */
public final class Matcher {

    private static final Pattern NAME_LIST = Pattern.compile("[\\w|, -]+");

    /**
     * Matches a group reference or a named group. When expressions are joined, a group's number changes and its name
     * may clash.
     */
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\[1-9k]|\\(\\?<\\w");

    public static final Matcher ALL = new Matcher("");

    private final String text;
    private final List<String> names;
    private final @Nullable Pattern regex;

    private Matcher(String text) {
        this.text = text;
        boolean isNameList = NAME_LIST.matcher(text).matches();
        this.names = !isNameList
                ? List.of()
                : Arrays.stream(text.split("[|,]"))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .map(name -> name.equals("Task") ? "Agent" : name)
                        .toList();
        this.regex = isNameList ? null : compileRegex(text);
    }

    public static Matcher of(@Nullable String text) {
        return text == null || text.isEmpty() || text.equals("*") ? ALL : new Matcher(text);
    }

    /** Returns the union of {@code matchers}, which must not be empty, or {@link #ALL} if they cannot be combined. */
    public static Matcher anyOf(Collection<Matcher> matchers) {
        List<Matcher> distinct = matchers.stream().distinct().toList();
        if (distinct.size() == 1 || distinct.contains(ALL)) {
            return distinct.size() == 1 ? distinct.getFirst() : ALL;
        }
        if (distinct.stream().allMatch(matcher -> matcher.regex == null)) {
            return of(distinct.stream()
                    .flatMap(matcher -> matcher.names.stream())
                    .distinct()
                    .collect(Collectors.joining("|")));
        }
        if (!distinct.stream().allMatch(Matcher::isJoinable)) {
            return ALL;
        }
        return of(distinct.stream().map(Matcher::toRegex).collect(Collectors.joining("|")));
    }

    /** Returns a matcher for what this matches and {@code other} does not; empty if that is provably nothing. */
    public Optional<Matcher> without(Matcher other) {
        if (other.matchesAll() || other.equals(this)) {
            return Optional.empty();
        }
        if (regex != null && !(isJoinable() && other.isJoinable())) {
            return Optional.of(this);
        }
        if (regex != null) {
            return Optional.of(of("^(?!.*(?:" + other.toRegex() + "))" + (matchesAll() ? "" : ".*(?:" + text + ")")));
        }
        List<String> remainingNames =
                names.stream().filter(name -> !other.matches(name)).toList();
        return remainingNames.isEmpty() ? Optional.empty() : Optional.of(of(String.join("|", remainingNames)));
    }

    public boolean matches(String subject) {
        if (regex == null || matchesAll()) {
            return matchesAll() || names.contains(subject);
        }
        // Task is the former name of the Agent tool, and still matches it.
        return regex.matcher(subject).find()
                || (subject.equals("Agent") && regex.matcher("Task").find());
    }

    public boolean matchesAll() {
        return text.isEmpty();
    }

    /** False for a regular expression that the agent cannot compile. */
    public boolean isValid() {
        return regex != null || !names.isEmpty();
    }

    /** The exact names, or none for a regular expression. */
    public List<String> names() {
        return names;
    }

    private boolean isJoinable() {
        return !GROUP_REFERENCE.matcher(text).find();
    }

    private String toRegex() {
        return regex != null ? text : "^(?:" + String.join("|", names) + ")$";
    }

    private static @Nullable Pattern compileRegex(String javaScript) {
        try {
            return JavaScriptRegex.compile(javaScript);
        } catch (PatternSyntaxException _) {
            return null;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matcher matcher && text.equals(matcher.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
