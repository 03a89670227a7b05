package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.LiteralPrefilter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the rules that search a node's ancestors, descendants or siblings for a match of {@code target}.
 *
 * @param stopBy matches the last node to test in each direction; null searches to the end
 * @param fieldId the ID of the field that must contain the inner node, or 0 for any
 */
record RelationalRule(CompiledRule target, @Nullable CompiledRule stopBy, int fieldId) {

    /** Matches every node. As {@code stopBy}, it limits a search to the adjacent node. */
    static final CompiledRule NEIGHBOR = new CompiledRule((_, captures) -> captures, null, LiteralPrefilter.ACCEPT_ALL);

    CompiledRule toInsideRule() {
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            for (SyntaxNode inner = node, outer = node.parent; outer != null; inner = outer, outer = outer.parent) {
                Captures bound = fieldId == 0 || isChildInField(outer, inner) ? target.match(outer, captures) : null;
                if (bound != null || isStopNode(outer, captures)) {
                    return bound;
                }
            }
            return null;
        };
        return new CompiledRule(predicate, null, target.prefilter().toFileScope());
    }

    CompiledRule toHasRule() {
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            Deque<SyntaxNode> pending = new ArrayDeque<>();
            if (fieldId == 0) {
                pushChildren(node, pending);
            } else {
                Optional.ofNullable(node.findChildByField(fieldId)).ifPresent(pending::push);
            }
            while (!pending.isEmpty()) {
                SyntaxNode inner = pending.pop();
                if (!target.prefilter().isSatisfiedBy(inner.tree.source, inner.getStart(), inner.getEnd())) {
                    captures.consumeNodeSteps();
                    continue;
                }
                Captures bound = target.match(inner, captures);
                if (bound != null) {
                    return bound;
                }
                // Below a field, ast-grep follows a stopBy rule for one level only.
                boolean tooDeep =
                        fieldId != 0 && stopBy != null && inner.parent != null && !inner.parent.isSameNode(node);
                if (!tooDeep && !isStopNode(inner, captures)) {
                    pushChildren(inner, pending);
                }
            }
            return null;
        };
        return new CompiledRule(predicate, null, target.prefilter());
    }

    /** Builds {@code precedes} if {@code step} is 1, or {@code follows} if it is -1. */
    CompiledRule toSiblingRule(int step) {
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            for (SyntaxNode other = node.findSibling(step); other != null; other = other.findSibling(step)) {
                Captures bound = target.match(other, captures);
                if (bound != null || isStopNode(other, captures)) {
                    return bound;
                }
            }
            return null;
        };
        return new CompiledRule(predicate, null, target.prefilter().toFileScope());
    }

    private boolean isChildInField(SyntaxNode outer, SyntaxNode inner) {
        SyntaxNode child = outer.findChildByField(fieldId);
        return child != null && child.isSameNode(inner);
    }

    private boolean isStopNode(SyntaxNode node, Captures captures) {
        return stopBy != null && stopBy.matchesIsolated(node, captures.stepLimiter);
    }

    private static void pushChildren(SyntaxNode node, Deque<SyntaxNode> pending) {
        List<SyntaxNode> children = node.getChildren();
        for (int i = children.size() - 1; i >= 0; i--) {
            pending.push(children.get(i));
        }
    }
}
