package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Measures the latency that a hook adds to a tool call in Claude Code: the interval between the model requests before
 * and after a Read of a small file, minus that interval without a hook. All entries share one session, and the
 * directory of the file selects the entry.
 */
final class ToolCallBenchmark implements Benchmark {

    private static final String NONE = "none";

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        int sessions = arguments.isEmpty() ? 4 : Integer.parseInt(arguments.getFirst());
        try (TestEnvironment testEnvironment = TestEnvironment.offline(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            Map<String, ObjectNode> entries = new LinkedHashMap<>();
            entries.put("Hookbeans", fixture.installApplication("policy", 10));
            fixture.buildAlternativeHooks()
                    .forEach((name, command) -> entries.put(
                            name,
                            JsonMapper.shared()
                                    .createObjectNode()
                                    .put("type", "command")
                                    .put("command", command)));
            entries.forEach((name, entry) -> entry.put("if", "Read(" + name + "/**)"));
            var hooks = Map.of("PreToolUse", List.of(Map.of("matcher", "Read", "hooks", entries.values())));
            testEnvironment.writeFile(
                    "project/.claude/settings.json", JsonMapper.shared().writeValueAsString(Map.of("hooks", hooks)));

            Map<String, List<Double>> overheadByHook = new LinkedHashMap<>();
            entries.keySet().forEach(name -> overheadByHook.put(name, new ArrayList<>()));
            for (int session = 0; session < sessions; session++) {
                measureSession(testEnvironment, overheadByHook);
            }
            System.out.printf("%nAdded per tool call in Claude Code (median of %d calls each)%n", sessions * 40);
            double hookbeansMedian = InterleavedTimer.computePercentile(
                    overheadByHook.values().iterator().next(), 50);
            overheadByHook.forEach((name, nanos) -> System.out.printf(
                    Locale.ROOT,
                    "  %-44s %11s %7.2fx%n",
                    name,
                    InterleavedTimer.formatDuration(InterleavedTimer.computePercentile(nanos, 50)),
                    InterleavedTimer.computePercentile(nanos, 50) / hookbeansMedian));
        }
    }

    private static void measureSession(TestEnvironment testEnvironment, Map<String, List<Double>> overheadByHook) {
        ClaudeSession session = new ClaudeSession(testEnvironment).clientArguments("--permission-mode", "default");
        // Each hook first has to deny a call, which proves that it fires and lets the application start.
        overheadByHook.keySet().forEach(name -> addReadCall(session, testEnvironment, name + "/rm -rf"));
        List<List<String>> rounds = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            List<String> order = new ArrayList<>(overheadByHook.keySet());
            order.add(NONE);
            Collections.shuffle(order);
            rounds.add(order);
            for (String name : order) {
                addReadCall(session, testEnvironment, name + "/" + round);
            }
        }
        ClaudeSession.Report report = session.run();
        List<String> results = report.getToolResults();
        results.subList(0, overheadByHook.size()).forEach(HookBenchmarkFixture::requireDenial);
        if (!results.stream().skip(overheadByHook.size()).allMatch(result -> result.contains("tiny"))) {
            throw new IllegalStateException("A harmless call was not answered: " + results);
        }
        JsonNode requests = report.json().path("requests");
        int first = overheadByHook.size();
        for (List<String> order : rounds) {
            double baselineNanos = computeIntervalNanos(requests, first + order.indexOf(NONE));
            int start = first;
            overheadByHook.forEach((name, nanos) ->
                    nanos.add(computeIntervalNanos(requests, start + order.indexOf(name)) - baselineNanos));
            first += order.size();
        }
    }

    private static void addReadCall(ClaudeSession session, TestEnvironment testEnvironment, String file) {
        session.tool(
                "Read",
                Map.of(
                        "file_path",
                        testEnvironment.writeFile("project/" + file, "tiny").toString()));
    }

    private static double computeIntervalNanos(JsonNode requests, int call) {
        return (requests.get(call + 1).path("at_ms").asDouble()
                        - requests.get(call).path("at_ms").asDouble())
                * 1e6;
    }
}
