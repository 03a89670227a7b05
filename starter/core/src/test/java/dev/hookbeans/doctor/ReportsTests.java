package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ReportsTests {

    @TempDir
    Path root;

    @Test
    void sarifMatchesSchema() throws IOException {
        TestEnvironment scratch = TestEnvironment.in(root);
        List<DoctorTestCase> scenarios = DoctorTestCase.all();
        IntStream.range(0, scenarios.size()).forEach(i -> scenarios.get(i).write(scratch, "all/a:b é#" + i));
        scratch.writeFile("home/.claude/settings.json", "{\"modle\": 1}");
        List<Finding> findings = Doctor.of(DoctorTestCase.createEnvironment(scratch))
                .examine(root.resolve("all"))
                .findings();
        JsonNode sarif = Sarif.of(findings, Map.of(), root.resolve("all"));
        assertThat(sarif.at("/runs/0/tool/driver/version").asString()).isNotEmpty();
        assertThat(sarif.at("/runs/0/tool/driver/rules"))
                .allMatch(rule -> rule.at("/fullDescription/text").isString()
                        && rule.at("/help/text").isString());
        assertThat(sarif.at("/runs/0/results"))
                .allMatch(result -> result.at("/partialFingerprints/primaryLocationLineHash")
                        .isString());
        try (var schema = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            var validator = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(schema);
            assertThat(validator.validate(sarif)).isEmpty();
            assertThat(validator.validate(((ObjectNode) sarif.deepCopy()).put("version", "2")))
                    .isNotEmpty();
        }
        URI base = URI.create(sarif.at("/runs/0/originalUriBaseIds/SRCROOT/uri").asString());
        assertThat(sarif.at("/runs/0/results").findValues("artifactLocation"))
                .map(artifact -> Path.of(base.resolve(artifact.path("uri").asString())))
                .isEqualTo(findings.stream()
                        .map(finding -> finding.origin().file())
                        .toList());
    }

    @Test
    void baselineAcceptsMovedLineOnce() throws IOException {
        Path file = Files.writeString(root.resolve("a.txt"), "bad\n");
        Path baseline = root.resolve("baseline.json");
        Baseline.write(baseline, List.of(createFinding(file, 1))).apply(UserEnvironment.isolated(root));
        Files.writeString(file, "worse\n  bad\nbad\n");
        assertThat(Baseline.read(baseline)
                        .findUnaccepted(
                                List.of(createFinding(file, 1), createFinding(file, 2), createFinding(file, 3))))
                .containsExactly(createFinding(file, 1), createFinding(file, 3));
        Path other = Files.writeString(root.resolve("package.json"), "{\"name\": \"x\"}");
        assertThatThrownBy(() -> Baseline.write(other, List.of())).hasMessageContaining("not a baseline");
    }

    @Test
    void baselineStillMatchesAfterSecretIsAddedAbove() throws IOException {
        Path file = Files.writeString(root.resolve("a.json"), "{\"env\": {\n\"B\": \"two\"}}");
        Path baseline = root.resolve("baseline.json");
        Baseline.write(baseline, List.of(createFinding(file, 2))).apply(UserEnvironment.isolated(root));
        Files.writeString(file, "{\"env\": {\n\"A\": \"one\",\n\"B\": \"two\"}}");
        assertThat(Baseline.read(baseline).findUnaccepted(List.of(createFinding(file, 3))))
                .isEmpty();
    }

    @Test
    void textReportOmitsSecretsAndEscapeSequences() throws IOException {
        String secret = "ghp_" + "a1B2".repeat(9);
        Path file = Files.writeString(root.resolve("s.json"), "{\n  \"token\": \"" + secret + "\", \u001b[2J\n}");
        StringWriter text = new StringWriter();
        TextReport.print(List.of(createFinding(file, 2)), root, new PrintWriter(text));
        assertThat(text.toString())
                .contains("s.json:2:1: error [code]", "2 | \"token\": ")
                .doesNotContain(secret, "\u001b");
    }

    private static Finding createFinding(Path file, int line) {
        return new Finding("code", Severity.ERROR, new Origin(file, line, 1), "Message.", "Action.");
    }
}
