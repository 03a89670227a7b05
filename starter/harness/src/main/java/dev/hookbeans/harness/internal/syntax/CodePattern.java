package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.LiteralPrefilter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Matches a code pattern with metavariables against a node. Like ast-grep, it never backtracks over a {@code $$$}. */
final class CodePattern {

    /** The result of comparing one pattern node with one syntax node. */
    private enum MatchAction {
        MATCHED,
        SKIP_PATTERN_NODE,
        SKIP_NODE,
        SKIP_BOTH,
        FAILED
    }

    private final Strictness strictness;
    private Captures captures;

    private CodePattern(Strictness strictness, Captures captures) {
        this.strictness = strictness;
        this.captures = captures;
    }

    /**
     * Compiles a code pattern to a rule.
     *
     * @param constraintPrefilters returns the prefilter of the constraint on a metavariable, by name
     */
    static CompiledRule compile(
            PatternNode patternNode, Strictness strictness, Function<String, LiteralPrefilter> constraintPrefilters) {
        int kind = switch (patternNode) {
            case PatternNode.Terminal token -> token.kind();
            case PatternNode.NonTerminal branch -> branch.kind();
            default -> Grammar.ERROR;
        };
        // A pattern that is only a metavariable also matches comments.
        Strictness applied = patternNode instanceof PatternNode.MetaVariable && strictness == Strictness.SMART
                ? Strictness.CST
                : strictness;
        CompiledRule.NodePredicate test = (node, captures) -> {
            CodePattern attempt = new CodePattern(applied, captures);
            return attempt.compareNode(patternNode, node) == MatchAction.MATCHED ? attempt.captures : null;
        };
        boolean anyKind = kind == Grammar.ERROR || strictness == Strictness.TEMPLATE;
        return new CompiledRule(
                test,
                anyKind ? null : CompiledRule.createKindSet(kind),
                createPrefilter(patternNode, strictness, constraintPrefilters));
    }

    private static LiteralPrefilter createPrefilter(
            PatternNode patternNode, Strictness strictness, Function<String, LiteralPrefilter> constraintPrefilters) {
        if (patternNode instanceof PatternNode.NonTerminal branch) {
            return LiteralPrefilter.allOf(branch.children().stream()
                    .map(child -> createPrefilter(child, strictness, constraintPrefilters))
                    .toList());
        }
        if (patternNode instanceof PatternNode.MetaVariable variable
                && variable.namedOnly()
                && PatternNode.isCapturing(variable.name())) {
            return constraintPrefilters.apply(variable.name());
        }
        return patternNode instanceof PatternNode.Terminal token && token.named() && strictness != Strictness.SIGNATURE
                ? LiteralPrefilter.literal(token.text())
                : LiteralPrefilter.ACCEPT_ALL;
    }

    private MatchAction compareNode(PatternNode patternNode, SyntaxNode node) {
        captures.consumeNodeSteps();
        if (patternNode instanceof PatternNode.Terminal token) {
            return compareToken(token, node);
        }
        if (patternNode instanceof PatternNode.NonTerminal branch) {
            boolean sameKind = strictness == Strictness.TEMPLATE || matchesKind(branch.kind(), node);
            return sameKind && compareChildren(branch.children(), node.getChildren())
                    ? MatchAction.MATCHED
                    : MatchAction.FAILED;
        }
        if (strictness.skipsComments() && node.isExtra()) {
            return MatchAction.SKIP_NODE;
        }
        if (patternNode instanceof PatternNode.MetaVariable variable) {
            boolean bound = (node.isNamed() || !variable.namedOnly())
                    && (!PatternNode.isCapturing(variable.name())
                            || applyCaptures(captures.bind(variable.name(), node)));
            return bound ? MatchAction.MATCHED : MatchAction.FAILED;
        }
        return MatchAction.MATCHED;
    }

    private MatchAction compareToken(PatternNode.Terminal token, SyntaxNode node) {
        boolean sameKind = matchesKind(token.kind(), node);
        if (sameKind && (!token.named() || node.hasText(token.text()))) {
            return MatchAction.MATCHED;
        }
        if (strictness.skipsComments() && node.isExtra()) {
            return MatchAction.SKIP_NODE;
        }
        if ((strictness == Strictness.SIGNATURE && sameKind)
                || (strictness == Strictness.TEMPLATE && node.hasText(token.text()))) {
            return MatchAction.MATCHED;
        }
        boolean skipNode = strictness != Strictness.CST && !node.isNamed();
        if (!token.named() && strictness.skipsPunctuationInPattern()) {
            return skipNode ? MatchAction.SKIP_BOTH : MatchAction.SKIP_PATTERN_NODE;
        }
        return skipNode ? MatchAction.SKIP_NODE : MatchAction.FAILED;
    }

    /**
     * Whether {@code node} matches {@code kind}. An error node, which is a part of the pattern that did not parse,
     * matches any kind.
     */
    private static boolean matchesKind(int kind, SyntaxNode node) {
        return kind == Grammar.ERROR || kind == node.getKind();
    }

    private boolean compareChildren(List<PatternNode> patternNodes, List<SyntaxNode> nodes) {
        if (nodes.isEmpty() || patternNodes.isEmpty()) {
            return !nodes.isEmpty();
        }
        int patternNode = 0;
        int node = 0;
        // A $$$ matches a sequence only at the start or directly after a match. After a skip, it matches one node.
        boolean afterMatch = true;
        while (patternNode < patternNodes.size()) {
            if (node == nodes.size()) {
                return !afterMatch
                        && patternNodes.subList(patternNode, patternNodes.size()).stream()
                                .allMatch(this::isOptional);
            }
            if (afterMatch && patternNodes.get(patternNode) instanceof PatternNode.MultiMetaVariable multiVariable) {
                int next = patternNode + 1;
                while (next < patternNodes.size()
                        && patternNodes.get(next) instanceof PatternNode.Terminal token
                        && !token.named()) {
                    next++;
                }
                int end = next == patternNodes.size()
                        ? nodes.size()
                        : findSequenceEnd(patternNodes.get(next), nodes, node);
                List<SyntaxNode> sequence = nodes.subList(node, Math.max(node, end - (next - patternNode - 1)));
                if ((end == nodes.size() && next < patternNodes.size())
                        || (PatternNode.isCapturing(multiVariable.name())
                                && !applyCaptures(captures.bindAll(multiVariable.name(), sequence)))) {
                    return false;
                }
                patternNode = next;
                node = end;
                continue;
            }
            MatchAction action = compareNode(patternNodes.get(patternNode), nodes.get(node));
            if (action == MatchAction.FAILED) {
                return false;
            }
            patternNode += action == MatchAction.SKIP_NODE ? 0 : 1;
            node += action == MatchAction.SKIP_PATTERN_NODE ? 0 : 1;
            afterMatch = action == MatchAction.MATCHED;
        }
        return nodes.subList(node, nodes.size()).stream().allMatch(strictness::allowsTrailing);
    }

    /**
     * Returns the end index of a {@code $$$} sequence: that of the first node that {@code next} matches. If
     * {@code next} is another {@code $$$}, the sequence has one node.
     */
    private int findSequenceEnd(PatternNode next, List<SyntaxNode> nodes, int from) {
        if (next instanceof PatternNode.MultiMetaVariable) {
            return from + 1;
        }
        Captures before = captures;
        for (int end = from; end < nodes.size(); end++) {
            MatchAction action = compareNode(next, nodes.get(end));
            captures = before;
            if (action == MatchAction.MATCHED) {
                return end;
            }
        }
        return nodes.size();
    }

    private boolean isOptional(PatternNode patternNode) {
        boolean punctuation = (patternNode instanceof PatternNode.Terminal token && !token.named())
                || (patternNode instanceof PatternNode.MetaVariable variable && !variable.namedOnly());
        return (patternNode instanceof PatternNode.MultiMetaVariable && strictness != Strictness.CST)
                || (punctuation && strictness.skipsPunctuationInPattern());
    }

    /** Adopts {@code bound} as the current captures. Returns false if it is null, which means that binding failed. */
    private boolean applyCaptures(@Nullable Captures bound) {
        captures = bound == null ? captures : bound;
        return bound != null;
    }
}
