package dev.hookbeans.guards.internal.rule;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Splits a script that does not parse, or exceeds a limit, into simple commands that do parse. */
final class ScriptFragments {

    private static final int FRAGMENTS_PER_SCRIPT = 1000;
    private static final int FRAGMENT_CHARS = 2000;

    private static final Pattern EXPANSION_START = Pattern.compile("\\$[({]|`");
    private static final Pattern SEPARATOR = Pattern.compile("[\\n;&|(){}]");
    private static final Pattern QUOTE = Pattern.compile("[\"']");
    private static final Pattern SYNTAX = Pattern.compile(
            "[\"'\\\\#\\x00]|<<++|[<>\\s]++$"
                    + "|^(?:\\s*+(?:if|then|elif|else|fi|while|until|do|done|for|select|case|esac|in|function|coproc|time|!|\\[\\[|]])(?!\\S)){1,20}+");

    private ScriptFragments() {}

    /**
     * Splits {@code source} into fragments. Quotes may be unbalanced, so each fragment is read both without them and
     * split at them.
     */
    static List<String> extractScripts(String source) {
        return SEPARATOR
                .splitAsStream(
                        EXPANSION_START.matcher(source.replace("\\\n", " ")).replaceAll("\\$UNKNOWN\n"))
                .flatMap(fragment -> Stream.concat(Stream.of(fragment), QUOTE.splitAsStream(fragment)))
                .map(fragment -> fragment.substring(0, Math.min(fragment.length(), FRAGMENT_CHARS))
                        .strip())
                .distinct()
                .map(fragment -> SYNTAX.matcher(fragment).replaceAll(""))
                .gather(Gatherers.windowFixed(FRAGMENTS_PER_SCRIPT))
                .map(fragments -> String.join("\n", fragments))
                .toList();
    }
}
