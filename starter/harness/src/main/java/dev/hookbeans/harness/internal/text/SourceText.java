package dev.hookbeans.harness.internal.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One version of a file's text, with lazily built indexes that all patterns share. Not thread-safe. */
public final class SourceText {

    private static final int GRAM_LENGTH = 4;
    private static final int[] NO_OFFSETS = {};

    private final String name;
    private final String text;
    private final Map<String, int[]> occurrences = new HashMap<>();
    private int @Nullable [] lineStarts;
    private long @Nullable [] gramFilter;
    private @Nullable String textWithoutComments;
    private @Nullable List<ConfigProperty> properties;

    /** Creates a text whose language and comment syntax follow from the extension of {@code name}. */
    public SourceText(String name, String text) {
        this.name = name;
        this.text = text;
    }

    public String getName() {
        return name;
    }

    public String getText() {
        return text;
    }

    /** The text with its comments overwritten by spaces. */
    public String getTextWithoutComments() {
        if (textWithoutComments == null) {
            textWithoutComments = CommentSyntax.of(name).blankComments(text);
        }
        return textWithoutComments;
    }

    /** The entries of a properties or YAML file. */
    public List<ConfigProperty> getProperties() {
        if (properties == null) {
            properties = ConfigProperty.parseAll(name, text);
        }
        return properties;
    }

    /** Returns the 1-based line of {@code offset}. */
    public int getLine(int offset) {
        int index = Arrays.binarySearch(getLineStarts(), offset);
        return index >= 0 ? index + 1 : -index - 1;
    }

    /** Returns the 1-based column of {@code offset}. */
    public int getColumn(int offset) {
        return offset - getLineStarts()[getLine(offset) - 1] + 1;
    }

    public boolean contains(String literal) {
        return getOccurrences(literal).length > 0;
    }

    /** Returns whether {@code literal} occurs entirely between {@code start} and {@code end}. */
    public boolean contains(String literal, int start, int end) {
        int[] found = getOccurrences(literal);
        int index = Arrays.binarySearch(found, start);
        index = index >= 0 ? index : -index - 1;
        return index < found.length && found[index] + literal.length() <= end;
    }

    private int[] getOccurrences(String literal) {
        return occurrences.computeIfAbsent(literal, key -> mayContain(key) ? findOffsets(key) : NO_OFFSETS);
    }

    private int[] findOffsets(String literal) {
        IntStream.Builder found = IntStream.builder();
        for (int offset = text.indexOf(literal); offset >= 0; offset = text.indexOf(literal, offset + 1)) {
            found.add(offset);
        }
        return found.build().toArray();
    }

    private int[] getLineStarts() {
        if (lineStarts == null) {
            int[] breaks = findOffsets("\n");
            lineStarts = new int[breaks.length + 1];
            for (int i = 0; i < breaks.length; i++) {
                lineStarts[i + 1] = breaks[i] + 1;
            }
        }
        return lineStarts;
    }

    /**
     * Tests {@code literal} against a Bloom filter of the text's 4-grams. A pack queries hundreds of literals, most of
     * them absent, and the filter avoids one pass over the text for each.
     */
    private boolean mayContain(String literal) {
        if (gramFilter == null) {
            gramFilter = buildGramFilter(text);
        }
        int window = 0;
        for (int i = 0; i < literal.length(); i++) {
            window = window << 8 | (literal.charAt(i) & 0xFF);
            int bit = hashGram(window);
            if (i >= GRAM_LENGTH - 1 && (gramFilter[(bit >>> 6) & (gramFilter.length - 1)] & (1L << bit)) == 0) {
                return false;
            }
        }
        return true;
    }

    private static long[] buildGramFilter(String text) {
        long[] bits = new long[Integer.highestOneBit(Math.min(4096, 64 + text.length() / 8))];
        int window = 0;
        for (int i = 0; i < text.length(); i++) {
            window = window << 8 | (text.charAt(i) & 0xFF);
            int bit = hashGram(window);
            bits[(bit >>> 6) & (bits.length - 1)] |= 1L << bit;
        }
        return bits;
    }

    private static int hashGram(int window) {
        return (window * 0x9E3779B1) >>> 14;
    }
}
