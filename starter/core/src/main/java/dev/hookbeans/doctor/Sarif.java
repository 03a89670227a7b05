package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Formats findings as SARIF 2.1.0 for code-scanning services. */
public final class Sarif {

    private static final String ROOT = "SRCROOT";

    private Sarif() {}

    /**
     * Returns a SARIF log with one run.
     *
     * @param summaries the description of each code; a missing one defaults to the code
     * @param base the repository's root: paths under it are written relative to it
     */
    public static JsonNode of(List<Finding> findings, Map<String, String> summaries, Path base) {
        ObjectNode log = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "Hookbeans")
                .put(
                        "version",
                        Objects.requireNonNullElse(Sarif.class.getPackage().getImplementationVersion(), "development"))
                .putArray("rules");
        run.putObject("originalUriBaseIds")
                .putObject(ROOT)
                .put("uri", base.toUri().toASCIIString().replaceFirst("/?$", "/"));
        List<String> codes =
                findings.stream().map(Finding::code).distinct().sorted().toList();
        for (String code : codes) {
            String summary = summaries.getOrDefault(code, code);
            ObjectNode rule = rules.addObject().put("id", code);
            rule.putObject("shortDescription").put("text", summary);
            rule.putObject("fullDescription").put("text", summary);
            rule.putObject("help").put("text", summary + " Each result's message says how to resolve it.");
        }
        SourceLineReader sources = new SourceLineReader();
        Map<String, Integer> occurrenceCounts = new HashMap<>();
        ArrayNode results = run.putArray("results");
        for (Finding finding : findings) {
            ObjectNode result = results.addObject()
                    .put("ruleId", finding.code())
                    .put("ruleIndex", codes.indexOf(finding.code()))
                    .put(
                            "level",
                            switch (finding.severity()) {
                                case ERROR -> "error";
                                case WARNING -> "warning";
                                case INFO -> "note";
                            });
            // Like a baseline's key, the fingerprint stays the same when the line moves.
            String key = finding.code() + sources.readLine(finding.origin()).strip();
            result.putObject("partialFingerprints")
                    .put(
                            "primaryLocationLineHash",
                            "%08x:%d"
                                    .formatted(
                                            key.hashCode(),
                                            occurrenceCounts.merge(
                                                    finding.origin().file() + key, 1, Integer::sum)));
            result.putObject("message").put("text", (finding.message() + " " + finding.action()).strip());
            writeLocation(
                    result.putArray("locations").addObject().putObject("physicalLocation"), finding.origin(), base);
        }
        return log;
    }

    private static void writeLocation(ObjectNode location, Origin origin, Path base) {
        Path file = origin.file().toAbsolutePath();
        ObjectNode artifact = location.putObject("artifactLocation");
        if (file.startsWith(base) && !file.equals(base)) {
            // A colon in the first path segment would be parsed as a URI scheme.
            String uri = base.toUri().relativize(file.toUri()).toASCIIString().replace(":", "%3A");
            artifact.put("uri", uri).put("uriBaseId", ROOT);
        } else {
            artifact.put("uri", file.toUri().toASCIIString());
        }
        location.putObject("region")
                .put("startLine", Math.max(1, origin.line()))
                .put("startColumn", Math.max(1, origin.column()));
    }
}
