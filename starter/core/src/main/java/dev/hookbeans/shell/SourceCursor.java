package dev.hookbeans.shell;

import org.jspecify.annotations.Nullable;

/** A position in a script's text, which may be nested in the source that ranges refer to. */
final class SourceCursor {

    /** What {@link #peek()} returns at the end of the text. */
    static final int END = -1;

    private static final int WRITTEN_CHARS = 120;

    final String text;
    final Budget budget;
    int index;

    private final int offset;
    private final @Nullable SourceRange fixedRange;

    SourceCursor(String text, Budget budget) {
        this(text, budget, 0, null);
    }

    private SourceCursor(String text, Budget budget, int offset, @Nullable SourceRange fixedRange) {
        this.text = text;
        this.budget = budget;
        this.offset = offset;
        this.fixedRange = fixedRange;
        budget.spendSteps(text.length());
    }

    /** Returns a cursor on text that came from {@code range} of the outermost source, which {@code this} reads. */
    SourceCursor openNested(String nestedText, SourceRange range) {
        // The text is verbatim if at most quotes, such as $'...', surround it.
        for (int start = range.start(); start <= range.start() + 2; start++) {
            if (start + nestedText.length() <= range.end() && text.startsWith(nestedText, start)) {
                return new SourceCursor(nestedText, budget, start, null);
            }
        }
        return new SourceCursor(nestedText, budget, 0, range);
    }

    /** Returns a cursor on text that was derived from the characters {@code start} to {@code end} of this text. */
    SourceCursor openDerived(String derivedText, int start, int end) {
        return derivedText.length() == end - start
                ? new SourceCursor(derivedText, budget, offset + start, fixedRange)
                : new SourceCursor(derivedText, budget, 0, getRange(start, end));
    }

    int peek() {
        return peek(0);
    }

    int peek(int distance) {
        return index + distance < text.length() ? text.charAt(index + distance) : END;
    }

    boolean isAt(String token) {
        return text.startsWith(token, index);
    }

    boolean isAtAnyOf(String characters) {
        return index < text.length() && characters.indexOf(text.charAt(index)) >= 0;
    }

    boolean accept(String token) {
        boolean found = isAt(token);
        if (found) {
            index += token.length();
        }
        return found;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw createError("'" + token + "'");
        }
    }

    /** Returns the text up to {@code terminator}, and moves past both. */
    String readUntil(String terminator) {
        int end = text.indexOf(terminator, index);
        String content = text.substring(index, end < 0 ? text.length() : end);
        index += content.length();
        expect(terminator);
        return content;
    }

    int findLineEnd() {
        int end = text.indexOf('\n', index);
        return end < 0 ? text.length() : end;
    }

    SourceRange getRange(int start, int end) {
        return fixedRange != null ? fixedRange : new SourceRange(offset + start, offset + end);
    }

    /** Returns the source text from {@code start} to the current position, truncated, to represent an unknown value. */
    String getSourceExcerpt(int start) {
        return index - start <= WRITTEN_CHARS
                ? text.substring(start, index)
                : text.substring(start, start + WRITTEN_CHARS) + "...";
    }

    AnalysisException createError(String expected) {
        int position = Math.min(index, text.length());
        int sourceIndex = getRange(position, position).start();
        String found =
                peek() == END ? "the end of the script" : peek() == '\n' ? "a newline" : "'" + (char) peek() + "'";
        return new AnalysisException(
                ShellProblem.Kind.SYNTAX_ERROR,
                "expected " + expected + " at index " + sourceIndex + ", but found " + found,
                sourceIndex);
    }
}
