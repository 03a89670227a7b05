package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.LiteralPrefilter;
import dev.hookbeans.harness.internal.text.StepLimiter;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ast-grep rule that is compiled for one language.
 *
 * @param kinds the node kinds that it can match, or null for any kind
 * @param prefilter the literals that a matching node, or its file, must contain
 */
record CompiledRule(NodePredicate predicate, @Nullable BitSet kinds, LiteralPrefilter prefilter) {

    /** Tests one node. */
    interface NodePredicate {
        /** Returns the captures after a match, or null if {@code node} does not match. */
        @Nullable
        Captures match(SyntaxNode node, Captures captures);
    }

    static BitSet createKindSet(int kind) {
        BitSet kinds = new BitSet();
        kinds.set(kind);
        return kinds;
    }

    @Nullable
    Captures match(SyntaxNode node, Captures captures) {
        captures.consumeNodeSteps();
        return kinds == null || kinds.get(node.getKind()) ? predicate.match(node, captures) : null;
    }

    /** Tests {@code node} with empty captures, and discards the resulting bindings. */
    boolean matchesIsolated(SyntaxNode node, StepLimiter stepLimiter) {
        return match(node, new Captures(stepLimiter)) != null;
    }

    static CompiledRule allOf(List<CompiledRule> rules) {
        if (rules.size() == 1) {
            return rules.getFirst();
        }
        BitSet kinds = null;
        for (CompiledRule rule : rules) {
            if (kinds == null) {
                kinds = rule.kinds == null ? null : (BitSet) rule.kinds.clone();
            } else if (rule.kinds != null) {
                kinds.and(rule.kinds);
            }
        }
        NodePredicate predicate = (node, captures) -> {
            Captures bound = captures;
            for (int i = 0; bound != null && i < rules.size(); i++) {
                bound = rules.get(i).match(node, bound);
            }
            return bound;
        };
        return new CompiledRule(
                predicate,
                kinds,
                LiteralPrefilter.allOf(
                        rules.stream().map(CompiledRule::prefilter).toList()));
    }

    /** Matches if any of {@code rules} does, with the captures of the first that matches. */
    static CompiledRule anyOf(List<CompiledRule> rules) {
        BitSet kinds = new BitSet();
        for (CompiledRule rule : rules) {
            if (rule.kinds == null) {
                kinds = null;
                break;
            }
            kinds.or(rule.kinds);
        }
        NodePredicate predicate = (node, captures) -> {
            Captures bound = null;
            for (int i = 0; bound == null && i < rules.size(); i++) {
                bound = rules.get(i).match(node, captures);
            }
            return bound;
        };
        return new CompiledRule(
                predicate,
                kinds,
                LiteralPrefilter.anyOf(
                        rules.stream().map(CompiledRule::prefilter).toList()));
    }

    static CompiledRule not(CompiledRule rule) {
        return new CompiledRule(
                (node, captures) -> rule.match(node, captures) == null ? captures : null,
                null,
                LiteralPrefilter.ACCEPT_ALL);
    }
}
