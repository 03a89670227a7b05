package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.Limits;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.Detector;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.syntax.Language;
import dev.hookbeans.harness.internal.syntax.SyntaxRule;
import dev.hookbeans.harness.internal.syntax.SyntaxSearch;
import dev.hookbeans.harness.internal.text.ConfigProperty;
import dev.hookbeans.harness.internal.text.SourceText;
import dev.hookbeans.harness.internal.text.StepLimiter;
import dev.hookbeans.harness.internal.text.TextRange;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Matches patterns against the text of one file. */
final class FileMatcher implements SyntaxSearch.Listener<PackPattern> {

    private static final int MAX_SNIPPET_LENGTH = 160;

    private final Path file;
    private final SourceText source;
    private final List<TextRange> ranges;
    private final Function<Library, Optional<Version>> versionLookup;
    private final Map<Library, Optional<Version>> versionCache = new HashMap<>();
    private final List<PatternMatch> matches = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Path, Integer> matchCounts = new HashMap<>();
    private @Nullable Suppressions suppressions;

    /**
     * Creates a matcher for one version of {@code file}.
     *
     * @param ranges only matches that overlap these ranges are reported
     */
    FileMatcher(
            Path file, SourceText source, List<TextRange> ranges, Function<Library, Optional<Version>> versionLookup) {
        this.file = file;
        this.source = source;
        this.ranges = ranges;
        this.versionLookup = versionLookup;
    }

    ScanResult findMatches(List<PackPattern> patterns, SyntaxTreeCache trees) {
        Language language = Language.of(source.getName()).orElse(null);
        IdentityHashMap<PackPattern, SyntaxRule> rules = new IdentityHashMap<>();
        for (PackPattern pattern : patterns) {
            try {
                if (!(pattern.detector() instanceof Detector.SyntaxDetector syntax)) {
                    searchText(pattern);
                } else if (language != null && syntax.rule().mayMatch(language, source) && isApplicable(pattern)) {
                    rules.put(pattern, syntax.rule());
                }
            } catch (StepLimiter.StepLimitExceededException | StackOverflowError e) {
                onAbort(pattern, StepLimiter.describeAbort(e));
            }
        }
        try {
            if (language != null && !rules.isEmpty()) {
                trees.withTree(file, language, source, tree -> SyntaxSearch.findMatches(tree, rules, ranges, this));
            }
        } catch (StepLimiter.StepLimitExceededException e) {
            findings.add(HarnessFindingType.FILE_NOT_SCANNED.createFinding(
                    Origin.of(file),
                    "No syntax rule ran: " + e.getMessage() + ".",
                    "Exclude the file if it is generated."));
        }
        matches.sort(PatternMatch.BY_SEVERITY);
        return new ScanResult(matches, findings);
    }

    private void searchText(PackPattern pattern) {
        Detector detector = pattern.detector();
        if (detector instanceof Detector.RegexDetector text
                && text.regex().prefilter().isSatisfiedBy(source)
                && isApplicable(pattern)) {
            String searched = text.inComments() ? source.getText() : source.getTextWithoutComments();
            Matcher matcher = new StepLimiter().createMatcher(text.regex().pattern(), searched, 0, searched.length());
            int last = ranges.getLast().end();
            while (matcher.find() && matcher.start() < last) {
                addMatch(pattern, new TextRange(matcher.start(), matcher.end()), "");
            }
        } else if (detector instanceof Detector.PropertyDetector entry && isApplicable(pattern)) {
            StepLimiter stepLimiter = new StepLimiter();
            for (ConfigProperty property : source.getProperties()) {
                if (stepLimiter.containsMatch(entry.key().pattern(), property.key())
                        && stepLimiter.containsMatch(entry.value().pattern(), property.value())) {
                    addMatch(pattern, property.range(), property.key());
                }
            }
        } else if (detector instanceof Detector.RemovedPropertyDetector removed && isApplicable(pattern)) {
            for (ConfigProperty property : source.getProperties()) {
                removed.keys()
                        .findRemoval(property.key())
                        .filter(key -> pattern.library() == null
                                || Version.meetsMinimum(findLibraryVersion(pattern), key.since()))
                        .map(key ->
                                key.replacement().isEmpty() ? " has no replacement" : " is now " + key.replacement())
                        .ifPresent(advice -> addMatch(pattern, property.range(), property.key() + advice));
            }
        }
    }

    /**
     * Whether the pattern's {@code since}, {@code unless} and {@code unlessBuild} conditions allow it to run on this
     * file. Call it last, because it may read build files.
     */
    private boolean isApplicable(PackPattern pattern) {
        TranslatedRegex unless = pattern.unless();
        return (pattern.since() == null || Version.meetsMinimum(findLibraryVersion(pattern), pattern.since()))
                && !(unless != null
                        && unless.prefilter().isSatisfiedBy(source)
                        && unless.isFoundIn(source.getTextWithoutComments()))
                && !isExemptByBuildFile(pattern);
    }

    private boolean isExemptByBuildFile(PackPattern pattern) {
        TranslatedRegex unlessBuild = pattern.unlessBuild();
        Library library = pattern.library();
        return unlessBuild != null
                && library != null
                && library.findBuildFile(file.resolveSibling(""))
                        .map(build ->
                                new SourceText(String.valueOf(build.getFileName()), SourceFileReader.readText(build)))
                        .filter(build -> unlessBuild.isFoundIn(build.getTextWithoutComments()))
                        .isPresent();
    }

    private Optional<Version> findLibraryVersion(PackPattern pattern) {
        return Optional.ofNullable(pattern.library())
                .flatMap(library -> versionCache.computeIfAbsent(library, versionLookup));
    }

    @Override
    public void onMatch(PackPattern pattern, TextRange range) {
        addMatch(pattern, range, "");
    }

    @Override
    public void onAbort(PackPattern pattern, String reason) {
        findings.add(HarnessFindingType.PATTERN_GAVE_UP.createFinding(
                Origin.of(file),
                "The pattern `" + pattern.name() + "` was aborted on this file: " + reason + ".",
                "Simplify " + pattern.file() + ", or add the file to its ignoreGlob."));
    }

    private void addMatch(PackPattern pattern, TextRange range, String note) {
        if (range.start() == range.end() || !TextRange.overlapsAny(ranges, range.start(), range.end())) {
            return;
        }
        if (matchCounts.merge(pattern.file(), 1, Integer::sum) > Limits.PATTERN_MATCHES) {
            throw new StepLimiter.StepLimitExceededException(
                    "it matched more than " + Limits.PATTERN_MATCHES + " times");
        }
        if (suppressions == null) {
            suppressions = new Suppressions(source);
        }
        int line = source.getLine(range.start());
        if (!suppressions.isSuppressed(pattern.name(), line)) {
            matches.add(new PatternMatch(
                    pattern, file, range, line, source.getColumn(range.start()), extractSnippet(range.start()), note));
        }
    }

    /** Returns the line at {@code offset} with secrets masked. For a very long line, starts at {@code offset}. */
    private String extractSnippet(int offset) {
        String text = source.getText();
        int column = source.getColumn(offset) - 1;
        int from = column > MAX_SNIPPET_LENGTH / 2 ? offset : offset - column;
        String line = text.substring(from, Math.min(text.length(), offset + 4 * MAX_SNIPPET_LENGTH))
                .lines()
                .findFirst()
                .orElse("");
        String masked = Secrets.maskText(line).strip();
        return masked.length() > MAX_SNIPPET_LENGTH ? masked.substring(0, MAX_SNIPPET_LENGTH) + "..." : masked;
    }
}
