package dev.hookbeans.harness.internal.text;

import dev.hookbeans.Limits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Limits the work of one pattern on one file. It counts steps instead of time, so results do not depend on load. */
public final class StepLimiter {

    /** Thrown when a search exceeds its step limit or another limit. */
    public static final class StepLimitExceededException extends RuntimeException {
        public StepLimitExceededException(String message) {
            super(message, null, false, false);
        }
    }

    private long remainingSteps = Limits.PATTERN_STEPS;

    /** Describes why a search was aborted: an exceeded limit or a stack overflow. */
    public static String describeAbort(Throwable cause) {
        return cause instanceof StepLimitExceededException
                ? String.valueOf(cause.getMessage())
                : "it overflowed the stack";
    }

    public void consumeSteps(int steps) {
        remainingSteps -= steps;
        if (remainingSteps < 0) {
            throw new StepLimitExceededException("it needed more than " + Limits.PATTERN_STEPS + " steps");
        }
    }

    /** Returns a matcher over a range of {@code text} that consumes one step per character read. */
    public Matcher createMatcher(Pattern regex, String text, int start, int end) {
        return regex.matcher(new StepCountingCharSequence(text, start, end - start));
    }

    public boolean containsMatch(Pattern regex, String text) {
        return createMatcher(regex, text, 0, text.length()).find();
    }

    private final class StepCountingCharSequence implements CharSequence {
        private final String text;
        private final int offset;
        private final int length;

        StepCountingCharSequence(String text, int offset, int length) {
            this.text = text;
            this.offset = offset;
            this.length = length;
        }

        @Override
        public char charAt(int index) {
            consumeSteps(1);
            return text.charAt(offset + index);
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(offset + start, offset + end);
        }

        @Override
        public String toString() {
            return text.substring(offset, offset + length);
        }
    }
}
