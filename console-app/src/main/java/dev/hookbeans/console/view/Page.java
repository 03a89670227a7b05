package dev.hookbeans.console.view;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** One page of a long list. Pages and positions count from 1. */
public record Page<T>(List<T> items, int page, int size, int total) {

    /** Returns a page of {@code all}, with {@code page} clamped to the valid range. */
    public static <T> Page<T> of(List<T> all, int page, int size) {
        int clampedPage = Math.max(1, Math.min(page, (all.size() + size - 1) / size));
        return new Page<>(
                all.subList((clampedPage - 1) * size, Math.min(all.size(), clampedPage * size)),
                clampedPage,
                size,
                all.size());
    }

    /** Whether every word of a search occurs in the text, in any letter case. */
    public static boolean matchesSearch(String search, String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return List.of(search.toLowerCase(Locale.ROOT).split("\\s+", -1)).stream()
                .allMatch(lower::contains);
    }

    public <R> Page<R> map(Function<T, R> mapper) {
        return new Page<>(items.stream().map(mapper).toList(), page, size, total);
    }

    public int getPageCount() {
        return (total + size - 1) / size;
    }

    public int getFirstPosition() {
        return (page - 1) * size + 1;
    }

    public int getLastPosition() {
        return getFirstPosition() + items.size() - 1;
    }
}
