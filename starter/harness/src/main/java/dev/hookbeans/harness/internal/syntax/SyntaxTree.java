package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.ChangedRegion;
import dev.hookbeans.harness.internal.text.SourceText;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEdit;
import org.treesitter.TSPoint;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/** A syntax tree. It retains native memory until it is closed. Not thread-safe. */
public final class SyntaxTree implements AutoCloseable {

    final Language language;
    final Grammar grammar;
    final SourceText source;
    final TSTreeCursor cursor;
    private final TSTree tree;

    private SyntaxTree(Language language, SourceText source, @Nullable TSTree edited) {
        this.language = language;
        this.grammar = language.getGrammar();
        this.source = source;
        this.tree = grammar.parse(source.getText(), edited);
        this.cursor = new TSTreeCursor(tree.getRootNode());
    }

    /** Parses {@code source}. Throws {@code StepLimitExceededException} if parsing times out. */
    public static SyntaxTree parse(Language language, SourceText source) {
        return new SyntaxTree(language, source, null);
    }

    /** Parses another version of the same file, reusing what did not change, and closes this tree. */
    public SyntaxTree reparse(SourceText next) {
        try (this) {
            ChangedRegion edit = ChangedRegion.between(source.getText(), next.getText());
            tree.edit(new TSInputEdit(
                    edit.start(),
                    edit.beforeEnd(),
                    edit.afterEnd(),
                    toPoint(next, edit.start()),
                    toPoint(source, edit.beforeEnd()),
                    toPoint(next, edit.afterEnd())));
            return new SyntaxTree(language, next, tree);
        }
    }

    public int getSourceLength() {
        return source.getText().length();
    }

    SyntaxNode getRoot() {
        return new SyntaxNode(this, tree.getRootNode(), null);
    }

    private static TSPoint toPoint(SourceText source, int offset) {
        return new TSPoint(source.getLine(offset) - 1, source.getColumn(offset) - 1);
    }

    @Override
    public void close() {
        cursor.close();
        tree.close();
    }
}
