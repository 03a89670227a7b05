package dev.hookbeans.harness.internal.text;

import java.util.List;

/** A half-open range of UTF-16 offsets. */
public record TextRange(int start, int end) {

    public static TextRange ofEntireText(String text) {
        return new TextRange(0, text.length());
    }

    /** Returns whether {@code [start, end)} overlaps one of {@code ranges}, which must be sorted and disjoint. */
    public static boolean overlapsAny(List<TextRange> ranges, int start, int end) {
        int low = 0;
        int high = ranges.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).end <= start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < ranges.size() && ranges.get(low).start < end;
    }
}
