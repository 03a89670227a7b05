package dev.hookbeans.harness.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSTreeCursor;

/** A tree-sitter node whose properties are read lazily and cached, to minimize native calls. */
final class SyntaxNode {

    final SyntaxTree tree;
    final @Nullable SyntaxNode parent;
    private final TSNode nativeNode;
    private int kind = -1;
    private int start = -1;
    private int end = -1;
    private int index = -1;
    private @Nullable List<SyntaxNode> children;

    SyntaxNode(SyntaxTree tree, TSNode nativeNode, @Nullable SyntaxNode parent) {
        this.tree = tree;
        this.nativeNode = nativeNode;
        this.parent = parent;
    }

    int getKind() {
        if (kind < 0) {
            kind = nativeNode.getSymbol() & Grammar.ERROR;
        }
        return kind;
    }

    int getStart() {
        if (start < 0) {
            start = nativeNode.getStartByte();
        }
        return start;
    }

    int getEnd() {
        if (end < 0) {
            end = nativeNode.getEndByte();
        }
        return end;
    }

    boolean isNamed() {
        return tree.grammar.isNamed(getKind());
    }

    /** Returns whether this is a comment or another node that the grammar allows anywhere. */
    boolean isExtra() {
        return nativeNode.isExtra();
    }

    /** Returns whether the parser inserted this node for error recovery. */
    boolean isMissing() {
        return nativeNode.isMissing();
    }

    boolean isSameNode(SyntaxNode other) {
        return nativeNode.equals(other.nativeNode);
    }

    String getText() {
        return tree.source.getText().substring(getStart(), getEnd());
    }

    boolean hasText(String text) {
        return getEnd() - getStart() == text.length() && tree.source.getText().startsWith(text, getStart());
    }

    List<SyntaxNode> getChildren() {
        if (children == null) {
            children = new ArrayList<>();
            TSTreeCursor cursor = tree.cursor;
            cursor.reset(nativeNode);
            for (boolean hasNext = cursor.gotoFirstChild(); hasNext; hasNext = cursor.gotoNextSibling()) {
                SyntaxNode child = new SyntaxNode(tree, cursor.currentNode(), this);
                child.index = children.size();
                children.add(child);
            }
        }
        return children;
    }

    /** Returns at least the children that overlap the range, without loading all children of a large node. */
    List<SyntaxNode> getChildrenInRange(int from, int to) {
        if (children != null || (from <= getStart() && to >= getEnd())) {
            return getChildren();
        }
        List<SyntaxNode> within = new ArrayList<>();
        TSTreeCursor cursor = tree.cursor;
        cursor.reset(nativeNode);
        for (boolean hasNext = cursor.gotoFirstChildForByte(from) >= 0; hasNext; hasNext = cursor.gotoNextSibling()) {
            SyntaxNode child = new SyntaxNode(tree, cursor.currentNode(), this);
            if (child.getStart() >= to) {
                break;
            }
            within.add(child);
        }
        return within;
    }

    /** The first child in a field. */
    @Nullable
    SyntaxNode findChildByField(int fieldId) {
        TSNode child = nativeNode.getChildByFieldId(fieldId);
        return child.isNull() ? null : new SyntaxNode(tree, child, this);
    }

    /** The sibling one step forward ({@code 1}) or back ({@code -1}). */
    @Nullable
    SyntaxNode findSibling(int step) {
        if (parent == null) {
            return null;
        }
        List<SyntaxNode> siblings = parent.getChildren();
        for (int i = 0; index < 0 && i < siblings.size(); i++) {
            index = siblings.get(i).isSameNode(this) ? i : -1;
        }
        int siblingIndex = index + step;
        return index >= 0 && siblingIndex >= 0 && siblingIndex < siblings.size() ? siblings.get(siblingIndex) : null;
    }

    /** Returns whether both nodes are the same code, ignoring whitespace. Used for a repeated metavariable. */
    boolean isEquivalent(SyntaxNode other) {
        if (isSameNode(other)) {
            return true;
        }
        if (nativeNode.getNamedChildCount() == 0 || other.nativeNode.getNamedChildCount() == 0) {
            return hasText(other.getText());
        }
        return getKind() == other.getKind() && areEquivalent(getChildren(), other.getChildren());
    }

    static boolean areEquivalent(List<SyntaxNode> left, List<SyntaxNode> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> left.get(i).isEquivalent(right.get(i)));
    }
}
