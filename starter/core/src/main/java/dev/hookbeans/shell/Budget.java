package dev.hookbeans.shell;

import dev.hookbeans.Limits;

/** Bounds the work on one script and those nested in it, which keeps time and memory linear in its length. */
final class Budget {

    private long remainingSteps;
    private int parsedWordCount;
    private int expandedWordCount;
    private int depth;
    private int index;

    Budget(int sourceLength) {
        this.remainingSteps = Limits.SHELL_STEPS + (long) Limits.SHELL_STEPS_PER_CHAR * sourceLength;
    }

    /** Sets the index that a limit error reports. */
    void setIndex(int index) {
        this.index = index;
    }

    void spendSteps(long stepCount) {
        remainingSteps -= stepCount;
        requireWithinLimit(remainingSteps >= 0, "SHELL_STEPS", Limits.SHELL_STEPS);
    }

    void countParsedWord() {
        requireWithinLimit(++parsedWordCount <= Limits.SHELL_WORDS, "SHELL_WORDS", Limits.SHELL_WORDS);
    }

    void countExpandedWord() {
        requireWithinLimit(++expandedWordCount <= Limits.SHELL_WORDS, "SHELL_WORDS", Limits.SHELL_WORDS);
    }

    void checkCommandCount(int commandCount) {
        requireWithinLimit(commandCount <= Limits.SHELL_COMMANDS, "SHELL_COMMANDS", Limits.SHELL_COMMANDS);
    }

    void enterLevel() {
        requireWithinLimit(++depth <= Limits.SHELL_NESTING, "SHELL_NESTING", Limits.SHELL_NESTING);
    }

    void exitLevel() {
        depth--;
    }

    int getDepth() {
        return depth;
    }

    void restoreDepth(int depth) {
        this.depth = depth;
    }

    private void requireWithinLimit(boolean withinLimit, String name, int limit) {
        if (!withinLimit) {
            throw new AnalysisException(
                    ShellProblem.Kind.LIMIT_EXCEEDED, "script exceeds the limit " + name + " (" + limit + ")", index);
        }
    }
}
