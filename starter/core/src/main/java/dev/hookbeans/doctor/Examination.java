package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Doctor's findings, grouped by check target. */
public record Examination(List<TargetResult> results) {

    /** The findings of one target, most severe first. */
    public record TargetResult(CheckTarget target, List<Finding> findings) {}

    /**
     * Returns the distinct findings of all targets. Findings in user-level files would otherwise repeat for each
     * project.
     */
    public List<Finding> findings() {
        Map<Finding, Finding> distinct = new LinkedHashMap<>();
        results.forEach(
                result -> result.findings().forEach(finding -> distinct.putIfAbsent(finding.withoutFix(), finding)));
        return List.copyOf(distinct.values());
    }

    /** Whether there is an error or, if strict, a warning. */
    public boolean hasFailures(boolean strict) {
        return findings().stream()
                .anyMatch(finding ->
                        finding.severity() == Severity.ERROR || (strict && finding.severity() == Severity.WARNING));
    }

    /** Returns a copy without the findings that {@code baseline} accepts. */
    public Examination excludeAccepted(Baseline baseline) {
        Set<Finding> unaccepted = baseline.findUnaccepted(findings()).stream()
                .map(Finding::withoutFix)
                .collect(Collectors.toSet());
        return new Examination(results.stream()
                .map(result -> new TargetResult(
                        result.target(),
                        result.findings().stream()
                                .filter(each -> unaccepted.contains(each.withoutFix()))
                                .toList()))
                .toList());
    }

    /** Returns a SARIF log with the built-in rule descriptions, and paths relative to {@code baseDirectory}. */
    public JsonNode toSarif(Path baseDirectory) {
        Map<String, String> summaries =
                Doctor.listFindingTypes().stream().collect(Collectors.toMap(FindingType::code, FindingType::summary));
        return Sarif.of(findings(), summaries, baseDirectory);
    }

    public JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode targets = json.putArray("targets");
        for (TargetResult result : results) {
            ArrayNode findings = targets.addObject()
                    .put("path", result.target().path().toString())
                    .put("kind", result.target().kind().label())
                    .putArray("findings");
            result.findings().forEach(finding -> findings.add(toJson(finding)));
        }
        return json;
    }

    /** Returns the JSON form of {@code finding} that all commands print. */
    public static ObjectNode toJson(Finding finding) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("code", finding.code())
                .put("severity", finding.severity().name().toLowerCase(Locale.ROOT))
                .put("file", finding.origin().file().toString())
                .put("line", finding.origin().line())
                .put("column", finding.origin().column())
                .put("message", finding.message())
                .put("action", finding.action())
                .put("fixable", finding.fix().isPresent());
    }
}
