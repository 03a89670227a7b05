package dev.hookbeans.doctor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Compares explain's predictions with the real Claude Code, in one session per entry of sessions.jsonc. */
class ExplainClientIT {

    private static final JsonNode SESSIONS = ExplainTestCase.ALL;

    @TempDir
    Path root;

    final List<String> differences = new ArrayList<>();

    static List<String> sessions() {
        return SESSIONS.propertyNames().stream()
                .filter(name -> name.contains(System.getProperty("explain.session", "")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("sessions")
    void predictionMatchesClaudeCode(String name) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root).withManagedDirectory()) {
            ExplainTestCase session = new ExplainTestCase(testEnvironment, SESSIONS.get(name));
            List<Map<String, Explanation>> predictions =
                    session.getCalls().stream().map(session::explain).toList();
            Explanation start = session.explain(Question.of("SessionStart").about("startup"));
            Explanation stop = session.explain(Question.of("Stop"));

            JsonNode report = session.run();

            List<String> log = Files.readAllLines(root.resolve("log"));
            comparePrediction("SessionStart", start, log, "SessionStart");
            comparePrediction("Stop", stop, log, "Stop");
            for (int i = 0; i < predictions.size(); i++) {
                String call = session.getCalls().get(i).toString();
                comparePrediction(call, predictions.get(i).get("PreToolUse"), log, "PreToolUse call" + i);
                String observed = findOutcome(report, "call" + i);
                var verdict = predictions.get(i).get("PreToolUse").permission().orElseThrow();
                String predicted = verdict.outcome() == PermissionVerdict.Outcome.NO_RULE
                        ? session.getCalls().get(i).path(3).asString("ASK")
                        : verdict.outcome().name();
                if (!verdict.outcome()
                        .name()
                        .equals(session.getCalls().get(i).path(2).asString())) {
                    differences.add("%n%s: explain says %s".formatted(call, verdict.reason()));
                }
                if (!predicted.equals("UNKNOWN") && !predicted.equals(observed)) {
                    differences.add("%n%s: predicted %s (%s), observed %s"
                            .formatted(call, predicted, verdict.reason(), observed));
                }
                if (observed.equals("ALLOW") || verdict.outcome() == PermissionVerdict.Outcome.DENY) {
                    comparePrediction(call, predictions.get(i).get("PostToolUse"), log, "PostToolUse call" + i);
                }
            }
        }
        assertThat(differences).isEmpty();
    }

    private void comparePrediction(String label, Explanation explanation, List<String> log, String moment) {
        List<String> predicted = new ArrayList<>();
        List<String> observed = new ArrayList<>();
        log.stream().filter(line -> line.endsWith(" " + moment)).forEach(line -> observed.add(line.split(" ", -1)[0]));
        for (HookEvaluation verdict : explanation.hooks()) {
            String mark = verdict.hook().handler().summary().replaceFirst(".* ", "");
            if (verdict.outcome() == HookEvaluation.Outcome.FIRES) {
                predicted.add(mark);
            } else if (verdict.outcome() == HookEvaluation.Outcome.UNKNOWN) {
                observed.remove(mark);
            }
        }
        List.copyOf(predicted).stream().filter(observed::remove).forEach(predicted::remove);
        if (!predicted.isEmpty() || !observed.isEmpty()) {
            differences.add(
                    "%n%s %s: only predicted %s, only observed %s".formatted(moment, label, predicted, observed));
        }
    }

    private static String findOutcome(JsonNode report, String id) {
        JsonNode result = report.path("requests").findParents("tool_use_id").stream()
                .filter(block -> block.path("tool_use_id").asString().equals(id))
                .findFirst()
                .orElseThrow();
        String text = result.path("content").toString();
        if (!result.path("is_error").asBoolean(false)) {
            return "ALLOW";
        }
        if (Pattern.compile("denied|deny rule|No such tool").matcher(text).find()) {
            return "DENY";
        }
        return Pattern.compile("approval|haven't granted|requested permissions")
                        .matcher(text)
                        .find()
                ? "ASK"
                : text;
    }
}
