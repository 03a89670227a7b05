package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.document.Finding;
import java.util.Collection;
import java.util.List;

/** The matches of a scan, and findings for the files or patterns that could not be checked. Only a scan of a directory tree has {@code modules}. */
public record ScanResult(List<PatternMatch> matches, List<Finding> findings, List<ModuleCoverage> modules) {

    public ScanResult(List<PatternMatch> matches, List<Finding> findings) {
        this(matches, findings, List.of());
    }

    public static final ScanResult EMPTY = new ScanResult(List.of(), List.of());

    public static ScanResult merge(Collection<ScanResult> results) {
        return new ScanResult(
                results.stream().flatMap(result -> result.matches.stream()).toList(),
                results.stream().flatMap(result -> result.findings.stream()).toList(),
                results.stream().flatMap(result -> result.modules.stream()).toList());
    }
}
