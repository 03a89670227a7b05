package dev.hookbeans.harness.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.Baseline;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.Sarif;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.MatchSeverity;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.scan.ModuleCoverage;
import dev.hookbeans.harness.internal.scan.PatternMatch;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.scan.ScanResult;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A scan of files and directories, as {@code hookbeans scan} and the Maven goal report it.
 *
 * @param workingDirectory the base of relative paths, in arguments and in the output
 * @param matches those of {@code result} that no baseline accepts
 */
public record ScanReport(Path workingDirectory, ScanResult result, List<PatternMatch> matches) {

    /** Scans {@code paths} with {@code packs} or, if there are none, with the packs of each path's project. */
    public static ScanReport scan(
            UserEnvironment environment, Path workingDirectory, List<Path> paths, List<String> packs) {
        ScanResult result = scanPaths(new HarnessService(environment), workingDirectory, paths, packs);
        return new ScanReport(workingDirectory, result, result.matches());
    }

    /** The matches as findings, which a baseline can accept. */
    public List<Finding> getMatchFindings() {
        return matches.stream().map(PatternMatch::toFinding).toList();
    }

    public ScanReport excludeAccepted(Baseline baseline) {
        Map<Finding, PatternMatch> matchesByFinding = new HashMap<>();
        matches.forEach(match -> matchesByFinding.putIfAbsent(match.toFinding(), match));
        return new ScanReport(
                workingDirectory,
                result,
                baseline.findUnaccepted(getMatchFindings()).stream()
                        .map(matchesByFinding::get)
                        .toList());
    }

    /** Whether a match has at least the level {@code failOn}, or the scan itself had an error. */
    public boolean hasFailures(MatchSeverity failOn) {
        return matches.stream().anyMatch(match -> match.pattern().level().compareTo(failOn) <= 0)
                || result.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
    }

    public void print(PrintWriter out) {
        List<Finding> findings = getReportedFindings();
        TextReport.print(findings, workingDirectory, out);
        result.modules().forEach(module -> printCoverage(module, out));
        int baselineCount = result.matches().size() - matches.size();
        out.println(TextReport.formatSummary(findings)
                + (baselineCount > 0 ? "; " + baselineCount + " more in the baseline." : "."));
    }

    public JsonNode toSarif() {
        Map<String, String> summaries = new HashMap<>();
        Stream.of(HarnessFindingType.values())
                .forEach(findingType -> summaries.put(findingType.code(), findingType.summary()));
        matches.forEach(
                match -> summaries.put(match.pattern().name(), match.pattern().description()));
        return Sarif.of(getReportedFindings(), summaries, workingDirectory);
    }

    public JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode list = json.putArray("matches");
        for (PatternMatch match : matches) {
            list.addObject()
                    .put("pattern", match.pattern().name())
                    .put("level", match.pattern().level().toString())
                    .put("file", match.file().toString())
                    .put("line", match.line())
                    .put("column", match.column())
                    .put("message", match.formatSummary())
                    .put("snippet", match.snippet());
        }
        json.putArray("findings")
                .addAll(result.findings().stream().map(Examination::toJson).toList());
        ArrayNode modules = json.putArray("modules");
        for (ModuleCoverage module : result.modules()) {
            modules.addObject()
                    .put("buildFile", module.buildFile().toString())
                    .put("library", module.library().name())
                    .put("version", module.version().map(Version::text).orElse(null))
                    .put("checkedFiles", module.checkedFileCount())
                    .put("uncoveredFiles", module.uncoveredFileCount());
        }
        return json;
    }

    private List<Finding> getReportedFindings() {
        return Stream.concat(getMatchFindings().stream(), result.findings().stream())
                .toList();
    }

    private void printCoverage(ModuleCoverage module, PrintWriter out) {
        Path buildFile = module.buildFile();
        out.printf(
                "%s: %d files checked; %s%n",
                TextReport.stripControlCharacters(PatternScanner.toRelativePath(workingDirectory, buildFile)),
                module.checkedFileCount(),
                module.usesLibrary()
                        ? module.library() + " "
                                + module.version().map(Version::text).orElse("at an unknown version")
                        : "does not use " + module.library());
    }

    private static ScanResult scanPaths(
            HarnessService harness, Path workingDirectory, List<Path> paths, List<String> packs) {
        List<Pack> selectedPacks = packs.stream()
                .distinct()
                .map(name -> loadPack(harness, workingDirectory, name))
                .toList();
        Set<Finding> findings = new LinkedHashSet<>();
        selectedPacks.forEach(pack -> findings.addAll(pack.findings()));
        List<PatternMatch> matches = new ArrayList<>();
        List<ModuleCoverage> modules = new ArrayList<>();
        List<Path> starts = paths.stream()
                .map(path -> workingDirectory.resolve(path).normalize())
                .distinct()
                .toList();
        for (Path start : starts) {
            if (!Files.exists(start)) {
                throw new IllegalArgumentException(start + " does not exist.");
            }
            if (starts.stream().anyMatch(other -> !other.equals(start) && start.startsWith(other))) {
                continue;
            }
            HarnessProject project = harness.openProject(Files.isDirectory(start) ? start : start.resolveSibling(""));
            if (selectedPacks.isEmpty()) {
                findings.addAll(project.getSettings().findings());
                project.getPacks().forEach(pack -> findings.addAll(pack.findings()));
            }
            List<PackPattern> patterns = selectedPacks.isEmpty()
                    ? project.getEnabledPatterns()
                    : selectedPacks.stream()
                            .flatMap(pack -> pack.patterns().stream())
                            .toList();
            ScanResult result = harness.getScanner().scanTree(patterns, project.getRoot(), start);
            matches.addAll(result.matches());
            modules.addAll(result.modules());
            findings.addAll(result.findings());
        }
        return new ScanResult(matches, List.copyOf(findings), modules);
    }

    private static Pack loadPack(HarnessService harness, Path workingDirectory, String name) {
        if (!name.equals(Pack.SPRING) && !Files.isDirectory(workingDirectory.resolve(name))) {
            throw new IllegalArgumentException("The pack " + name + " is not a directory.");
        }
        return harness.loadPack(workingDirectory, name);
    }
}
