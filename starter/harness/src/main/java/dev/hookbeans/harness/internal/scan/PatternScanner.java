package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.git.ProjectFiles;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.LibraryVersionResolver;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.text.ChangedRegion;
import dev.hookbeans.harness.internal.text.SourceText;
import dev.hookbeans.harness.internal.text.TextRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs patterns over changes, texts and directory trees. Thread-safe, and shared between projects. */
public final class PatternScanner {

    private record ModuleKey(Path path, Library library) {}

    private static final Pattern OTHER_JVM_SOURCE = Pattern.compile("\\.(?:kt|groovy|scala)$");
    private static final int BINARY_PROBE_CHARS = 8_000;
    private static final int MAX_SOURCE_NULS = 8;

    private final LibraryVersionResolver versionResolver;
    private final SyntaxTreeCache editedTreeCache = new SyntaxTreeCache(Limits.SCANNED_FILE_BYTES);
    private final SyntaxTreeCache noOpTreeCache = new SyntaxTreeCache(0);

    public PatternScanner(LibraryVersionResolver versionResolver) {
        this.versionResolver = versionResolver;
    }

    /** Returns the patterns whose globs match the path of {@code file} relative to {@code root}. */
    public static List<PackPattern> filterByPath(List<PackPattern> patterns, Path root, Path file) {
        String path = toRelativePath(root, file);
        return patterns.stream()
                .filter(pattern -> pattern.scope().matchesPath(path))
                .toList();
    }

    /** Returns the path relative to {@code root}, with forward slashes. A path outside {@code root} stays absolute. */
    public static String toRelativePath(Path root, Path file) {
        return (file.startsWith(root) ? root.relativize(file) : file).toString().replace('\\', '/');
    }

    /** Scans the lines that a change added. {@code before} is empty for a new file. */
    public ScanResult scanChange(List<PackPattern> patterns, Path file, String before, String after) {
        if (patterns.isEmpty() || !isScannable(after)) {
            return ScanResult.EMPTY;
        }
        List<TextRange> ranges = before.isEmpty() || !isScannable(before)
                ? List.of(TextRange.ofEntireText(after))
                : ChangedRegion.between(before, after).findAddedLines();
        return ranges.isEmpty()
                ? ScanResult.EMPTY
                : scanRanges(patterns, file, after, ranges, editedTreeCache, createVersionLookup(file));
    }

    /** Scans {@code text} as the content of {@code file}, which need not exist, with the given library versions. */
    public ScanResult scanText(
            List<PackPattern> patterns, Path file, String text, Function<Library, Optional<Version>> versionLookup) {
        return isScannable(text)
                ? scanRanges(patterns, file, text, List.of(TextRange.ofEntireText(text)), noOpTreeCache, versionLookup)
                : ScanResult.EMPTY;
    }

    /** Scans every file at or below {@code start} that git does not ignore. Matches are sorted by path and position. */
    public ScanResult scanTree(List<PackPattern> patterns, Path root, Path start) {
        Map<PackPattern.Scope, List<PackPattern>> patternsByScope = patterns.stream()
                .filter(PackPattern::appliesToFiles)
                .collect(Collectors.groupingBy(pattern -> new PackPattern.Scope(
                        null, pattern.scope().glob(), pattern.scope().ignored())));
        List<Library> libraries = patterns.stream()
                .map(PackPattern::library)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Map<ModuleKey, ModuleCoverage> coverageByDirectory = new ConcurrentHashMap<>();
        ScanResult all = ScanResult.merge(ProjectFiles.list(start).parallelStream()
                .map(file -> scanFile(
                        selectPatterns(patternsByScope, toRelativePath(root, file)),
                        file,
                        text -> libraries.forEach(library -> coverageByDirectory.compute(
                                new ModuleKey(file.resolveSibling(""), library),
                                (key, known) -> addFile(known == null ? createCoverage(key, start) : known, text)))))
                .toList());
        List<ModuleCoverage> modules = coverageByDirectory.values().stream()
                .collect(Collectors.toMap(
                        module -> new ModuleKey(module.buildFile(), module.library()),
                        Function.identity(),
                        ModuleCoverage::merge))
                .values()
                .stream()
                .sorted(Comparator.comparing(ModuleCoverage::buildFile))
                .toList();
        Comparator<PatternMatch> byLocation = Comparator.comparing(PatternMatch::file)
                .thenComparingInt(match -> match.range().start());
        return new ScanResult(
                all.matches().stream().sorted(byLocation).toList(),
                Stream.concat(
                                all.findings().stream(),
                                modules.stream().flatMap(module -> module.listFindings().stream()))
                        .toList(),
                modules);
    }

    private static List<PackPattern> selectPatterns(
            Map<PackPattern.Scope, List<PackPattern>> patternsByScope, String path) {
        List<PackPattern> patterns = new ArrayList<>();
        patternsByScope.forEach((scope, group) -> patterns.addAll(scope.matchesPath(path) ? group : List.of()));
        return patterns;
    }

    /**
     * Scans one file. {@code coverageListener} gets the text of a checked file, and nothing for a JVM source that no
     * pattern covers.
     */
    private ScanResult scanFile(List<PackPattern> patterns, Path file, Consumer<Optional<String>> coverageListener) {
        if (patterns.isEmpty()) {
            if (OTHER_JVM_SOURCE.matcher(file.toString()).find()) {
                coverageListener.accept(Optional.empty());
            }
            return ScanResult.EMPTY;
        }
        try {
            String text = SourceFileReader.readText(file);
            // A pattern without a glob also selects images and other binary files, which need no note.
            if (isBinary(text)
                    && patterns.stream().anyMatch(pattern -> pattern.scope().glob() != null)) {
                throw new DocumentException.Read(file, "The file is binary or not encoded in UTF-8.");
            }
            coverageListener.accept(Optional.of(text));
            return scanText(patterns, file, text, createVersionLookup(file));
        } catch (DocumentException e) {
            Finding skipped = HarnessFindingType.FILE_NOT_SCANNED.createFinding(
                    e.origin(), e.reason(), "Check this file by other means.");
            return new ScanResult(List.of(), List.of(skipped));
        }
    }

    private ModuleCoverage createCoverage(ModuleKey directory, Path start) {
        Optional<Version> version = versionResolver.findVersion(directory.library(), directory.path());
        Path buildFile = directory.library().findBuildFile(directory.path()).orElse(start);
        return new ModuleCoverage(buildFile, directory.library(), version, version.isPresent(), 0, 0);
    }

    private static ModuleCoverage addFile(ModuleCoverage coverage, Optional<String> checkedText) {
        return new ModuleCoverage(
                coverage.buildFile(),
                coverage.library(),
                coverage.version(),
                coverage.usesLibrary()
                        || checkedText.filter(coverage.library()::isMentionedIn).isPresent(),
                coverage.checkedFileCount() + (checkedText.isPresent() ? 1 : 0),
                coverage.uncoveredFileCount() + (checkedText.isPresent() ? 0 : 1));
    }

    private Function<Library, Optional<Version>> createVersionLookup(Path file) {
        return library -> versionResolver.findVersion(library, file.resolveSibling(""));
    }

    private static ScanResult scanRanges(
            List<PackPattern> patterns,
            Path file,
            String text,
            List<TextRange> ranges,
            SyntaxTreeCache trees,
            Function<Library, Optional<Version>> versionLookup) {
        SourceText source = new SourceText(String.valueOf(file.getFileName()), text);
        return new FileMatcher(file, source, ranges, versionLookup).findMatches(patterns, trees);
    }

    /** Returns false for empty, oversized or binary text. */
    public static boolean isScannable(String text) {
        return !text.isEmpty() && text.length() <= Limits.SCANNED_FILE_BYTES && !isBinary(text);
    }

    /**
     * Whether {@code text} has many NUL characters near its start, as binary data and UTF-16 do. Source code may have a
     * few in literals.
     */
    private static boolean isBinary(String text) {
        return text.lastIndexOf(0, BINARY_PROBE_CHARS) >= 0
                && text.chars()
                                .limit(BINARY_PROBE_CHARS)
                                .filter(character -> character == 0)
                                .count()
                        > MAX_SOURCE_NULS;
    }
}
