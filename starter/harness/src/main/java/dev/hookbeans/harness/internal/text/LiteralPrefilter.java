package dev.hookbeans.harness.internal.text;

import java.util.List;

/**
 * The literals that a text must contain for a pattern to match. A search uses them to skip files without parsing them,
 * and to skip nodes within a file.
 */
public sealed interface LiteralPrefilter {

    @SuppressWarnings("ClassInitializationDeadlock") // All is only instantiated through this interface.
    LiteralPrefilter ACCEPT_ALL = new All(List.of());

    boolean isSatisfiedBy(SourceText source, int start, int end);

    default boolean isSatisfiedBy(SourceText source) {
        return isSatisfiedBy(source, 0, source.getText().length());
    }

    /** Requires {@code text}, unless it is shorter than three characters and therefore too common to filter by. */
    static LiteralPrefilter literal(String text) {
        return text.length() < 3 ? ACCEPT_ALL : new Literal(text);
    }

    static LiteralPrefilter allOf(List<LiteralPrefilter> operands) {
        List<LiteralPrefilter> restrictive =
                operands.stream().filter(operand -> !operand.equals(ACCEPT_ALL)).toList();
        return restrictive.size() == 1 ? restrictive.getFirst() : new All(restrictive);
    }

    static LiteralPrefilter anyOf(List<LiteralPrefilter> operands) {
        if (operands.contains(ACCEPT_ALL)) {
            return ACCEPT_ALL;
        }
        return operands.size() == 1 ? operands.getFirst() : new Any(operands);
    }

    /** Returns a prefilter that tests the entire file instead of the given range. */
    default LiteralPrefilter toFileScope() {
        return equals(ACCEPT_ALL) ? ACCEPT_ALL : new FileScoped(this);
    }

    record Literal(String text) implements LiteralPrefilter {
        @Override
        public boolean isSatisfiedBy(SourceText source, int start, int end) {
            return source.contains(text, start, end);
        }
    }

    /** Requires every operand to be satisfied. */
    record All(List<LiteralPrefilter> operands) implements LiteralPrefilter {
        @Override
        public boolean isSatisfiedBy(SourceText source, int start, int end) {
            for (LiteralPrefilter operand : operands) {
                if (!operand.isSatisfiedBy(source, start, end)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Requires at least one operand to be satisfied. */
    record Any(List<LiteralPrefilter> operands) implements LiteralPrefilter {
        @Override
        public boolean isSatisfiedBy(SourceText source, int start, int end) {
            for (LiteralPrefilter operand : operands) {
                if (operand.isSatisfiedBy(source, start, end)) {
                    return true;
                }
            }
            return false;
        }
    }

    record FileScoped(LiteralPrefilter operand) implements LiteralPrefilter {
        @Override
        public boolean isSatisfiedBy(SourceText source, int start, int end) {
            return operand.isSatisfiedBy(source);
        }
    }
}
