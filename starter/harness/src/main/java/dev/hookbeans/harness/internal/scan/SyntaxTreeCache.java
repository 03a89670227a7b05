package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.harness.internal.syntax.Language;
import dev.hookbeans.harness.internal.syntax.SyntaxTree;
import dev.hookbeans.harness.internal.text.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An LRU cache of the syntax trees of recently edited files, so that the next edit is parsed incrementally. */
final class SyntaxTreeCache {

    private final long capacity;
    private final LinkedHashMap<Path, SyntaxTree> idleTrees = new LinkedHashMap<>();
    private long totalLength;

    /** Creates a cache whose trees cover at most {@code capacity} characters of source in total. */
    SyntaxTreeCache(long capacity) {
        this.capacity = capacity;
    }

    /** Passes the tree of {@code source} to a callback, which has exclusive use of it until it returns. */
    void withTree(Path file, Language language, SourceText source, Consumer<SyntaxTree> callback) {
        SyntaxTree previous = removeTree(file);
        SyntaxTree tree = previous == null ? SyntaxTree.parse(language, source) : previous.reparse(source);
        try {
            callback.accept(tree);
        } finally {
            storeTree(file, tree);
        }
    }

    private synchronized @Nullable SyntaxTree removeTree(Path file) {
        SyntaxTree tree = idleTrees.remove(file);
        totalLength -= tree == null ? 0 : tree.getSourceLength();
        return tree;
    }

    private void storeTree(Path file, SyntaxTree tree) {
        List<SyntaxTree> evicted = new ArrayList<>();
        synchronized (this) {
            Optional.ofNullable(removeTree(file)).ifPresent(evicted::add);
            idleTrees.put(file, tree);
            totalLength += tree.getSourceLength();
            while (totalLength > capacity) {
                evicted.add(
                        Objects.requireNonNull(removeTree(idleTrees.firstEntry().getKey())));
            }
        }
        evicted.forEach(SyntaxTree::close);
    }
}
