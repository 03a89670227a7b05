package dev.hookbeans.shell;

import dev.hookbeans.shell.Syntax.Literal;
import dev.hookbeans.shell.Syntax.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code a{b,c}} and {@code {1..3}}. */
final class BraceExpander {

    private static final Pattern SEQUENCE =
            Pattern.compile("(?:(-?\\d{1,15})\\.\\.(-?\\d{1,15})|([a-zA-Z])\\.\\.([a-zA-Z]))(?:\\.\\.-?(\\d{1,15}))?");
    private static final Literal OPEN = new Literal("{", false);
    private static final Literal COMMA = new Literal(",", false);
    private static final Literal CLOSE = new Literal("}", false);

    /** The maximum number of words that a sequence expands to. A longer one becomes one dynamic word. */
    private static final int SEQUENCE_WORDS = 256;

    private BraceExpander() {}

    static List<List<Part>> expand(List<Part> parts, Budget budget) {
        List<List<Part>> results = new ArrayList<>();
        Deque<List<Part>> pending = new ArrayDeque<>(List.of(tokenize(parts)));
        while (!pending.isEmpty()) {
            List<Part> tokens = pending.pop();
            if (!expandFirstGroup(tokens, pending, budget)) {
                results.add(tokens);
            }
        }
        return results;
    }

    private static List<Part> tokenize(List<Part> parts) {
        List<Part> tokens = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof Literal(String text, boolean quoted) && !quoted) {
                for (String token : text.splitWithDelimiters("[{},]", -1)) {
                    if (!token.isEmpty()) {
                        tokens.add(new Literal(token, false));
                    }
                }
            } else {
                tokens.add(part);
            }
        }
        return tokens;
    }

    private static boolean expandFirstGroup(List<Part> tokens, Deque<List<Part>> pending, Budget budget) {
        for (int open = 0; open < tokens.size(); open++) {
            if (!OPEN.equals(tokens.get(open))) {
                continue;
            }
            List<List<Part>> alternatives = new ArrayList<>();
            int start = open + 1;
            int close = start;
            for (int depth = 0; close < tokens.size() && (depth > 0 || !CLOSE.equals(tokens.get(close))); close++) {
                depth += OPEN.equals(tokens.get(close)) ? 1 : CLOSE.equals(tokens.get(close)) ? -1 : 0;
                if (depth == 0 && COMMA.equals(tokens.get(close))) {
                    alternatives.add(tokens.subList(start, close));
                    start = close + 1;
                }
            }
            budget.spendSteps(close - open);
            if (close == tokens.size()) {
                continue;
            }
            if (!alternatives.isEmpty()) {
                alternatives.add(tokens.subList(start, close));
            } else if (close == open + 2
                    && tokens.get(start) instanceof Literal(String text, boolean quoted)
                    && !quoted) {
                alternatives = expandSequence(text);
            }
            for (List<Part> alternative : alternatives.reversed()) {
                budget.spendSteps(4L * (tokens.size() - (close - open) + alternative.size()));
                List<Part> expanded = new ArrayList<>(tokens.subList(0, open));
                expanded.addAll(alternative);
                expanded.addAll(tokens.subList(close + 1, tokens.size()));
                pending.push(expanded);
            }
            if (!alternatives.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static List<List<Part>> expandSequence(String text) {
        Matcher sequence = SEQUENCE.matcher(text);
        if (!sequence.matches()) {
            return List.of();
        }
        boolean numeric = sequence.group(1) != null;
        long first =
                numeric ? Long.parseLong(sequence.group(1)) : sequence.group(3).charAt(0);
        long last =
                numeric ? Long.parseLong(sequence.group(2)) : sequence.group(4).charAt(0);
        long step = sequence.group(5) == null ? 1 : Math.max(1, Long.parseLong(sequence.group(5)));
        long count = Math.abs(last - first) / step + 1;
        if (count > SEQUENCE_WORDS) {
            return List.of(List.of(new Literal(ShellWord.encodeUnknown("{" + text + "}"), true)));
        }
        boolean padded = numeric
                && (sequence.group(1).matches("-?0\\d+") || sequence.group(2).matches("-?0\\d+"));
        String format = "%0"
                + (padded
                        ? Math.max(sequence.group(1).length(), sequence.group(2).length())
                        : 1) + "d";
        List<List<Part>> words = new ArrayList<>();
        for (long index = 0; index < count; index++) {
            long value = first + Long.signum(last - first) * step * index;
            words.add(List.of(new Literal(
                    numeric ? String.format(Locale.ROOT, format, value) : Character.toString((int) value), true)));
        }
        return List.copyOf(words);
    }
}
