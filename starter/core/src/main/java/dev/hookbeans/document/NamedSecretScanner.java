package dev.hookbeans.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds values that follow a secret's name: in headers, assignments, properties, long options and XML elements. The
 * text may be the inside of a JSON string, so a quote may be escaped, and a value never includes an unescaped one.
 */
final class NamedSecretScanner {

    /** An unquoted value, up to the next shell operator. */
    static final String WORD = "([^\\s\"'`\\\\&;|,(){}<>]++)";

    /** Matches a quote that opens a value, but not one that closes the enclosing JSON string. */
    private static final String QUOTE = "(?:\\\\?[\"'](?![\\s,:\\]}]))";

    private static final String QUOTED = QUOTE + "([^\"'\\\\\\r\\n]++)";
    private static final String VALUE = "(?:" + QUOTED + "|" + WORD + ")";
    private static final String SCHEME = "(?:[A-Za-z][\\w-]{0,30}+ ++(?=[^\\s\"'`\\\\)]))?+";

    private static final Pattern NAME = Pattern.compile("(?<![\\w.-])[\\w.-]{3,120}+(?=[=: >\\\\\"'”’])");
    private static final Pattern CREDENTIAL_HEADER = Pattern.compile("(?i).*(?:authorization|cookie)");
    private static final Pattern SETTER =
            Pattern.compile("(?<![\\w-])(?:set|setx|setenv|config)(?: +--?\\w+)* +(?:\\S*:)?$");

    private static final Pattern ASSIGNMENT = Pattern.compile("(?:=|: ++| ?[=:] ?(?=" + QUOTE + "))" + VALUE);
    private static final Pattern PROPERTY_LINE = Pattern.compile("(?m) *+= *+([^\\s\"\\\\(\\[]++) *+\\r?$");
    private static final Pattern QUOTED_ARGUMENT = Pattern.compile("=([^\\s\"'\\\\]++)\"");
    private static final Pattern NEXT_ARGUMENT = Pattern.compile(" ++(?!-)" + VALUE);
    private static final Pattern ELEMENT_TEXT = Pattern.compile(">([^<\"\\\\\\r\\n]++)</");
    private static final Pattern COMPACT_HEADER = Pattern.compile(":" + WORD);
    private static final Pattern AUTHORIZATION = Pattern.compile(": *+(?![{\\[])" + SCHEME + "([^\"'`\\\\\\r\\n)]++)");
    private static final Pattern COOKIES = Pattern.compile(": *+(?![{\\[])([^\"'`\\\\\\r\\n)]++)");

    /** Matches a JSON member inside a command, or one with incorrect quotes. */
    private static final Pattern JSON_MEMBER =
            Pattern.compile("\\\\?[\"'”’] ?: ?(?:\\\\\"|['“‘])([^\"'”’\\\\\\r\\n]++)");

    private final String text;
    private final SecretScanner.RangeConsumer consumer;

    private NamedSecretScanner(String text, SecretScanner.RangeConsumer consumer) {
        this.text = text;
        this.consumer = consumer;
    }

    static void scan(String text, SecretScanner.RangeConsumer consumer) {
        var scanner = new NamedSecretScanner(text, consumer);
        for (Matcher name = NAME.matcher(text); name.find(); ) {
            if (SecretNames.isSecret(name.group())) {
                scanner.scanValue(name.group(), name.start(), name.end());
            }
        }
    }

    private void scanValue(String name, int start, int end) {
        char previous = start == 0 ? '\n' : text.charAt(start - 1);
        if (CREDENTIAL_HEADER.matcher(name).matches()
                && acceptValue(name.endsWith("n") || name.endsWith("N") ? AUTHORIZATION : COOKIES, end)) {
            return;
        }
        acceptValue(ASSIGNMENT, end);
        acceptValue(JSON_MEMBER, end);
        boolean isOption = name.startsWith("-") && previous != ')';
        if (isOption
                || (!name.startsWith("set-")
                        && SETTER.matcher(text)
                                .region(Math.max(0, start - 80), start)
                                .find())) {
            acceptValue(NEXT_ARGUMENT, end);
        } else if (name.contains("-")) {
            acceptValue(COMPACT_HEADER, end);
        }
        switch (previous) {
            case '\n' -> acceptValue(PROPERTY_LINE, end);
            case '"' -> acceptValue(QUOTED_ARGUMENT, end);
            case '<' -> acceptValue(ELEMENT_TEXT, end);
            default -> {}
        }
    }

    /** Reports the captured value if {@code pattern} matches at {@code index}. */
    private boolean acceptValue(Pattern pattern, int index) {
        Matcher value = pattern.matcher(text).region(index, text.length());
        if (!value.lookingAt()) {
            return false;
        }
        int group = value.start(1) >= 0 ? 1 : 2;
        consumer.accept(value.start(group), value.end(group));
        return true;
    }
}
