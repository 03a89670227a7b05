package dev.hookbeans.harness.internal.syntax;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** The languages that syntax rules support. A grammar's native library is loaded on first use. */
public enum Language {
    JAVA(() -> new TreeSitterJava(), "java"),
    TYPESCRIPT(() -> new TreeSitterTypescript(), "ts", "mts", "cts"),
    TSX(() -> new TreeSitterTsx(), "tsx", "jsx"),
    JAVASCRIPT(() -> new TreeSitterJavascript(), "js", "mjs", "cjs");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<TSLanguage> loader;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> extensions;

    @SuppressWarnings("ImmutableEnumChecker") // set once
    private volatile @Nullable Grammar grammar;

    Language(Supplier<TSLanguage> loader, String... extensions) {
        this.loader = loader;
        this.extensions = List.of(extensions);
    }

    public static Optional<Language> of(String fileName) {
        String extension = fileName.substring(fileName.lastIndexOf('.') + 1);
        for (Language language : values()) {
            if (language.extensions.contains(extension)) {
                return Optional.of(language);
            }
        }
        return Optional.empty();
    }

    /** Returns the languages whose file extension occurs in {@code glob}, or all languages if none does. */
    public static List<Language> findByGlob(String glob) {
        List<String> words = List.of(glob.substring(glob.lastIndexOf('/') + 1).split("\\W+"));
        List<Language> named = Stream.of(values())
                .filter(language -> !Collections.disjoint(language.extensions, words))
                .toList();
        return named.isEmpty() ? List.of(values()) : named;
    }

    Grammar getGrammar() {
        Grammar loaded = grammar;
        if (loaded == null) {
            synchronized (this) {
                try {
                    loaded = grammar == null ? new Grammar(loader.get()) : grammar;
                } catch (LinkageError e) {
                    throw new IllegalArgumentException("tree-sitter does not load on this system (" + e + ")", e);
                }
                grammar = loaded;
            }
        }
        return loaded;
    }
}
