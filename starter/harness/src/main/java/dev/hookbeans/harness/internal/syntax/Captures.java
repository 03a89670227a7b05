package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.StepLimiter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The metavariable bindings of a match, as an immutable linked list, so a failed branch needs no rollback. */
final class Captures {

    /** The step cost of visiting a node. One step is one character read by a regular expression. */
    private static final int NODE_STEPS = 20;

    final StepLimiter stepLimiter;
    private final String name;
    private final List<SyntaxNode> nodes;
    private final @Nullable Captures previous;

    Captures(StepLimiter stepLimiter) {
        this(stepLimiter, "", List.of(), null);
    }

    private Captures(StepLimiter stepLimiter, String name, List<SyntaxNode> nodes, @Nullable Captures previous) {
        this.stepLimiter = stepLimiter;
        this.name = name;
        this.nodes = nodes;
        this.previous = previous;
    }

    void consumeNodeSteps() {
        stepLimiter.consumeSteps(NODE_STEPS);
    }

    /** Binds {@code name} to {@code node}. Returns null if it is already bound to different code. */
    @Nullable
    Captures bind(String name, SyntaxNode node) {
        SyntaxNode existing = getNode(name);
        return existing == null || existing.isEquivalent(node)
                ? new Captures(stepLimiter, name, List.of(node), this)
                : null;
    }

    /** Binds {@code $$$NAME}, which is distinct from {@code $NAME}. Punctuation is ignored. */
    @Nullable
    Captures bindAll(String name, List<SyntaxNode> sequence) {
        List<SyntaxNode> named = sequence.stream().filter(SyntaxNode::isNamed).toList();
        List<SyntaxNode> existing = findNodes("$" + name);
        return existing == null || SyntaxNode.areEquivalent(existing, named)
                ? new Captures(stepLimiter, "$" + name, named, this)
                : null;
    }

    @Nullable
    SyntaxNode getNode(String name) {
        List<SyntaxNode> found = findNodes(name);
        return found == null ? null : found.getFirst();
    }

    private @Nullable List<SyntaxNode> findNodes(String captureName) {
        for (Captures link = this; link.previous != null; link = link.previous) {
            if (link.name.equals(captureName)) {
                return link.nodes;
            }
        }
        return null;
    }
}
