package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.StepLimiter;
import dev.hookbeans.harness.internal.text.TextRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Matches many rules in one traversal. It visits only changed nodes that pass the prefilter of at least one rule. */
public final class SyntaxSearch {

    /** Receives the results. Each rule is identified by a key of type {@code K}. */
    public interface Listener<K> {
        void onMatch(K key, TextRange range);

        /** Called when a rule exceeds a limit. The rule is skipped for the rest of the file. */
        void onAbort(K key, String reason);
    }

    /** A rule with its step limiter for one search. */
    private static final class ActiveRule<K> {
        final K key;
        final CompiledRule rule;
        final Captures emptyCaptures = new Captures(new StepLimiter());
        boolean aborted;

        ActiveRule(K key, CompiledRule rule) {
            this.key = key;
            this.rule = rule;
        }

        void testNode(SyntaxNode node, Listener<K> listener) {
            try {
                if (!aborted && rule.match(node, emptyCaptures) != null) {
                    listener.onMatch(key, new TextRange(node.getStart(), node.getEnd()));
                }
            } catch (StepLimiter.StepLimitExceededException | StackOverflowError e) {
                aborted = true;
                listener.onAbort(key, StepLimiter.describeAbort(e));
            }
        }
    }

    /** A node to visit, and the rules whose prefilter its parent passed. */
    private record TraversalFrame<K>(SyntaxNode node, List<ActiveRule<K>> activeRules) {}

    private SyntaxSearch() {}

    /** Reports every match that overlaps {@code ranges}, which must be sorted and not empty. */
    public static <K> void findMatches(
            SyntaxTree tree, Map<K, SyntaxRule> rules, List<TextRange> ranges, Listener<K> listener) {
        int from = ranges.getFirst().start();
        int to = ranges.getLast().end();
        List<ActiveRule<K>> all = new ArrayList<>();
        rules.forEach((key, rule) -> all.add(new ActiveRule<>(key, rule.getCompiledRule(tree.language))));
        Deque<TraversalFrame<K>> pending = new ArrayDeque<>(List.of(new TraversalFrame<>(tree.getRoot(), all)));
        while (!pending.isEmpty()) {
            TraversalFrame<K> frame = pending.pop();
            SyntaxNode node = frame.node();
            if (!TextRange.overlapsAny(ranges, node.getStart(), node.getEnd())) {
                continue;
            }
            List<ActiveRule<K>> candidates = new ArrayList<>(frame.activeRules().size());
            for (ActiveRule<K> activeRule : frame.activeRules()) {
                if (activeRule.rule.prefilter().isSatisfiedBy(tree.source, node.getStart(), node.getEnd())) {
                    candidates.add(activeRule);
                    activeRule.testNode(node, listener);
                }
            }
            if (!candidates.isEmpty()) {
                node.getChildrenInRange(from, to)
                        .forEach(child -> pending.push(new TraversalFrame<>(child, candidates)));
            }
        }
    }
}
