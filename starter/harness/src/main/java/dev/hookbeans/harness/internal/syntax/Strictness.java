package dev.hookbeans.harness.internal.syntax;

import java.util.Locale;
import java.util.stream.Stream;

/** How closely code must follow a pattern: <a href="https://ast-grep.github.io/advanced/match-algorithm.html">the levels</a>. */
enum Strictness {
    CST,
    SMART,
    AST,
    RELAXED,
    SIGNATURE,
    TEMPLATE;

    static Strictness parse(String name) {
        return Stream.of(values())
                .filter(level -> level.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("`" + name + "` is not a strictness"));
    }

    boolean skipsComments() {
        return this != CST && this != AST;
    }

    boolean skipsPunctuationInPattern() {
        return this == AST || this == RELAXED || this == SIGNATURE;
    }

    /** Returns whether {@code node} may follow the last node that the pattern matched. */
    boolean allowsTrailing(SyntaxNode node) {
        return switch (this) {
            case CST, AST -> false;
            case SMART -> true;
            case RELAXED, SIGNATURE -> !node.isNamed() || node.isExtra();
            case TEMPLATE -> node.isExtra();
        };
    }
}
