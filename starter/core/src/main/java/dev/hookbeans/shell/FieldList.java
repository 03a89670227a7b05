package dev.hookbeans.shell;

import java.util.ArrayList;
import java.util.List;

/** Collects the fields that one word expands to. */
final class FieldList {

    private final List<ShellWord> fields = new ArrayList<>(1);
    private final StringBuilder text = new StringBuilder();
    private final List<ShellCommand> producers = new ArrayList<>(0);
    private final SourceRange range;
    private final Budget budget;
    private int flags;
    private boolean started;
    private boolean bracketOpen;
    private boolean endedByWhitespace;

    FieldList(SourceRange range, Budget budget) {
        this.range = range;
        this.budget = budget;
    }

    boolean isAtFieldStart() {
        return text.isEmpty();
    }

    void addFlags(int added) {
        flags |= added;
    }

    void appendQuoted(String encoded) {
        budget.spendSteps(encoded.length() + 1L);
        text.append(encoded);
        started = true;
    }

    void appendUnquoted(String encoded) {
        for (int index = 0; index < encoded.length(); index++) {
            char character = encoded.charAt(index);
            if (character == '*' || character == '?' || (character == ']' && bracketOpen)) {
                flags |= ShellWord.GLOB;
            }
            bracketOpen |= character == '[';
        }
        if (!encoded.isEmpty()) {
            appendQuoted(encoded);
        }
    }

    /**
     * Copies the glob and home-relative flags and the producers of {@code value}. A loop variable that came from a glob
     * remains a glob.
     */
    void inheritOrigin(ShellWord value) {
        flags |= value.flags & (isAtFieldStart() ? ShellWord.GLOB | ShellWord.HOME_RELATIVE : ShellWord.GLOB);
        budget.spendSteps(value.producers().size());
        producers.addAll(value.producers());
    }

    /** Appends an unquoted expansion, and starts a new field at each of {@code separators}. */
    void appendSplit(String encoded, String separators) {
        budget.spendSteps((long) encoded.length() * (1 + separators.length() / 8));
        int start = 0;
        for (int index = 0; index <= encoded.length(); index++) {
            if (index < encoded.length() && separators.indexOf(encoded.charAt(index)) < 0) {
                continue;
            }
            appendUnquoted(encoded.substring(start, index));
            flags |= ShellWord.UNQUOTED_EXPANSION;
            start = index + 1;
            if (index < encoded.length()) {
                boolean whitespace = " \t\n".indexOf(encoded.charAt(index)) >= 0;
                boolean hadField = started;
                started |= !whitespace && !endedByWhitespace;
                endField();
                endedByWhitespace = whitespace && (hadField || endedByWhitespace);
            }
        }
    }

    void endField() {
        if (started) {
            budget.countExpandedWord();
            fields.add(new ShellWord(text.toString(), flags, range, List.copyOf(producers)));
            text.setLength(0);
            producers.clear();
            flags = 0;
            started = false;
            bracketOpen = false;
        }
    }

    List<ShellWord> build() {
        endField();
        return fields;
    }
}
