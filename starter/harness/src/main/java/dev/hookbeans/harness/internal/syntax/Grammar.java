package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.Limits;
import dev.hookbeans.harness.internal.text.StepLimiter;
import java.util.BitSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;
import org.treesitter.TSSymbolType;
import org.treesitter.TSTree;

/** A loaded tree-sitter grammar. It resolves node kinds and field names to ids, and parses text with pooled parsers. */
final class Grammar {

    /** The kind id of tree-sitter's error nodes. */
    static final int ERROR = 0xFFFF;

    private final TSLanguage language;
    private final BitSet anonymous = new BitSet();
    private final ConcurrentLinkedQueue<TSParser> idleParsers = new ConcurrentLinkedQueue<>();

    Grammar(TSLanguage language) {
        this.language = language;
        for (int kind = language.symbolCount() - 1; kind >= 0; kind--) {
            anonymous.set(kind, language.symbolType(kind) != TSSymbolType.TSSymbolTypeRegular);
        }
    }

    /** Whether {@code kind} is a named node kind, as opposed to an anonymous token such as punctuation. */
    boolean isNamed(int kind) {
        return !anonymous.get(kind);
    }

    int getKindId(String name) {
        int kind = name.isEmpty() ? 0 : language.symbolForName(name, true) & ERROR;
        if (kind == 0) {
            throw new IllegalArgumentException("the grammar has no node kind `" + name + "`");
        }
        return kind;
    }

    int getFieldId(String name) {
        int field = language.fieldIdForName(name);
        if (field == 0) {
            throw new IllegalArgumentException("the grammar has no field `" + name + "`");
        }
        return field;
    }

    /** Parses {@code text}. {@code edited} is a previous version's tree to which the edit has been applied, or null. */
    TSTree parse(String text, @Nullable TSTree edited) {
        TSParser parser = idleParsers.poll();
        if (parser == null) {
            parser = new TSParser();
            parser.setLanguage(language);
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Limits.PARSE_SECONDS);
        TSTree tree = parser.parseWithOptions(
                new byte[2048],
                edited,
                (buffer, offset, _) -> fillBuffer(text, offset, buffer),
                TSInputEncoding.TSInputEncodingUTF8,
                _ -> System.nanoTime() - deadline > 0);
        if (tree == null) {
            parser.close();
            throw new StepLimiter.StepLimitExceededException(
                    "parsing took more than " + Limits.PARSE_SECONDS + " seconds");
        }
        idleParsers.add(parser);
        return tree;
    }

    /**
     * Fills {@code buffer} with one ASCII byte per character, so that byte offsets equal string indexes. Outside ASCII
     * the grammars distinguish only whitespace from letters, and a node's text is read from the original string.
     */
    private static int fillBuffer(String text, int offset, byte[] buffer) {
        int count = Math.max(0, Math.min(buffer.length, text.length() - offset));
        for (int i = 0; i < count; i++) {
            char c = text.charAt(offset + i);
            buffer[i] = (byte) (c < 128 ? c : Character.isSpaceChar(c) || c == '\uFEFF' ? ' ' : 'Z');
        }
        return count;
    }
}
