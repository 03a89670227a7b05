package dev.hookbeans.java.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which Java sources mention which type names. It compares simple names, also in comments and strings, so it finds more
 * references than the compiler would.
 */
final class SourceGraph {

    private static final Pattern TYPE_NAME =
            Pattern.compile("(?<!\\p{javaJavaIdentifierPart})\\p{Lu}\\p{javaJavaIdentifierPart}*+");
    private static final Pattern TOP_LEVEL_TYPE =
            Pattern.compile("(?m)^(?:[a-z-]++ )*?@?(?:class|interface|enum|record) (\\p{javaJavaIdentifierPart}++)");
    private static final Pattern TEST_SOURCE = Pattern.compile("(?:.*/)?src/test/java/([\\w/]+)\\.java");
    private static final Pattern OTHER_LANGUAGE = Pattern.compile("(?!buildSrc/|build-logic/).*\\.(kt|groovy|scala)");

    /** Code that reaches classes without naming them: by component scanning, class path scanning or reflection. */
    private static final Pattern DYNAMIC_LOOKUP = Pattern.compile(
            "org\\.springframework\\.(boot\\.([\\w.]+\\.)?test\\.|test\\.context|modulith)|SpringApplication|ComponentScan"
                    + "|ApplicationContext|archunit|junit\\.platform\\.suite|io\\.(quarkus|micronaut)\\.test|io\\.cucumber"
                    + "|ServiceLoader|Class\\.forName");

    private final Path root;
    private final Map<String, List<Path>> sourcesByMentionedName = new HashMap<>();
    private final Map<Path, List<String>> declaredNamesBySource = new HashMap<>();
    private final Map<Path, String> testClasses = new HashMap<>();
    private final List<Path> dynamicSources = new ArrayList<>();
    private boolean hasOtherLanguage;

    SourceGraph(Path root, List<Path> files) {
        this.root = root;
        for (Path file : files) {
            String path = toRelativePath(file);
            hasOtherLanguage |= OTHER_LANGUAGE.matcher(path).matches();
            if (path.endsWith(".java") && Files.isRegularFile(file)) {
                addSource(file, path);
            }
        }
    }

    private void addSource(Path file, String path) {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + ": " + e, e);
        }
        TYPE_NAME
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .forEach(name -> sourcesByMentionedName
                        .computeIfAbsent(name, _ -> new ArrayList<>())
                        .add(file));
        declaredNamesBySource.put(
                file,
                TOP_LEVEL_TYPE
                        .matcher(text)
                        .results()
                        .map(type -> type.group(1))
                        .toList());
        if (DYNAMIC_LOOKUP.matcher(text).find()) {
            dynamicSources.add(file);
        }
        Matcher test = TEST_SOURCE.matcher(path);
        if (test.matches()) {
            testClasses.put(file, test.group(1));
        }
    }

    /** By source file, the classes in {@code src/test/java}, as in {@code com/example/PriceTests}. */
    Map<Path, String> getTestClasses() {
        return testClasses;
    }

    /** Returns the sources whose behaviour can depend on {@code changedFiles}; all of them if names do not show that. */
    Set<Path> findReachableSources(List<Path> changedFiles) {
        if (hasOtherLanguage
                || !changedFiles.stream().map(SourceGraph::getTypeName).allMatch(TYPE_NAME.asMatchPredicate())) {
            return declaredNamesBySource.keySet();
        }
        Deque<Path> pending = new ArrayDeque<>(changedFiles);
        if (!changedFiles.stream()
                .allMatch(file ->
                        testClasses.containsKey(file) && getTypeName(file).matches(".*Tests?"))) {
            pending.addAll(dynamicSources);
        }
        Set<Path> reachable = new HashSet<>();
        while (!pending.isEmpty()) {
            Path source = pending.remove();
            if (reachable.add(source)) {
                // A deleted file has only its name.
                pending.addAll(sourcesByMentionedName.getOrDefault(getTypeName(source), List.of()));
                declaredNamesBySource
                        .getOrDefault(source, List.of())
                        .forEach(name -> pending.addAll(sourcesByMentionedName.getOrDefault(name, List.of())));
            }
        }
        return reachable;
    }

    /** Returns the name of a Java file without its extension, and an empty string for another file. */
    private static String getTypeName(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(".java") ? name.substring(0, name.length() - ".java".length()) : "";
    }

    private String toRelativePath(Path file) {
        return root.relativize(file).toString().replace('\\', '/');
    }
}
