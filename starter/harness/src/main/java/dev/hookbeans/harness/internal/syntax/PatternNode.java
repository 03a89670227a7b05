package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.SourceText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A node of a code pattern. */
sealed interface PatternNode {

    Pattern VARIABLE = Pattern.compile("(\\${1,2})([A-Z_][A-Z_0-9]*)|\\${3}([A-Z_0-9]*)");

    /** A token. {@code named} is false for punctuation and keywords. */
    record Terminal(int kind, boolean named, String text) implements PatternNode {}

    /** A node with children. */
    record NonTerminal(int kind, List<PatternNode> children) implements PatternNode {}

    /** A metavariable for one node: {@code $X}, or {@code $$X}, which also matches punctuation. */
    record MetaVariable(String name, boolean namedOnly) implements PatternNode {}

    /** A metavariable for a sequence of nodes: {@code $$$} or {@code $$$XS}. */
    record MultiMetaVariable(String name) implements PatternNode {}

    /** Returns whether a metavariable with this {@code name} binds the nodes that it matches. */
    static boolean isCapturing(String name) {
        return !name.isEmpty() && !name.startsWith("_");
    }

    /** Parses {@code code}. With a {@code selector}, the pattern is the first node of that kind in the code. */
    static PatternNode parse(Language language, String code, @Nullable String selector) {
        try (SyntaxTree tree = SyntaxTree.parse(language, new SourceText("", code))) {
            SyntaxNode node = tree.getRoot();
            if (selector != null) {
                SyntaxNode selected = findFirstOfKind(node, tree.grammar.getKindId(selector));
                if (selected == null) {
                    throw new IllegalArgumentException("`" + code + "` has no `" + selector + "` to select");
                }
                return of(selected);
            }
            if (!hasSingleChild(node)) {
                throw new IllegalArgumentException("`" + code + "` must parse to exactly one syntax node");
            }
            while (hasSingleChild(node)) {
                node = node.getChildren().getFirst();
            }
            return of(node);
        }
    }

    private static boolean hasSingleChild(SyntaxNode node) {
        List<SyntaxNode> children = node.getChildren();
        return children.size() == 1 || (children.size() == 2 && children.get(1).isMissing());
    }

    private static @Nullable SyntaxNode findFirstOfKind(SyntaxNode node, int kind) {
        SyntaxNode found = node.getKind() == kind ? node : null;
        for (int i = 0; found == null && i < node.getChildren().size(); i++) {
            found = findFirstOfKind(node.getChildren().get(i), kind);
        }
        return found;
    }

    private static PatternNode of(SyntaxNode node) {
        Matcher variable = VARIABLE.matcher(node.getText());
        if (variable.matches()) {
            return variable.group(1) == null
                    ? new MultiMetaVariable(variable.group(3))
                    : new MetaVariable(variable.group(2), variable.group(1).length() == 1);
        }
        if (node.getChildren().isEmpty()) {
            return new Terminal(node.getKind(), node.isNamed(), node.getText());
        }
        // Nodes that the parser inserted for error recovery are not required in a match.
        return new NonTerminal(
                node.getKind(),
                node.getChildren().stream()
                        .filter(child -> !child.isMissing())
                        .map(PatternNode::of)
                        .toList());
    }
}
