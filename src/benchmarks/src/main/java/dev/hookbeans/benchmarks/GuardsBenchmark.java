package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/** Measures the guards, whole process, against an empty guard and {@code cc-safety-net}. The argument is the round count. */
final class GuardsBenchmark implements Benchmark {

    /** The empty guard denies by this phrase. The commands are only text in events. */
    private static final String PHRASE = "forbidden-1";

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        int rounds = arguments.isEmpty() ? 200 : Integer.parseInt(arguments.getFirst());
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            TestRepository.create(testEnvironment, testEnvironment.getProject());
            Path sample = RepositoryFiles.resolveFile("src/samples/guard/target/guard.jar");
            Map<String, String> hooks = new LinkedHashMap<>();
            hooks.put(
                    "Hookbeans, all rules",
                    fixture.installApplication(sample, "guards", "")
                            .path("command")
                            .asString());
            hooks.put(
                    "Hookbeans, empty guard",
                    fixture.installApplication("empty", "policy.beans=2\npolicy.primary=false")
                            .path("command")
                            .asString());
            hooks.put(
                    "cc-safety-net",
                    HookBenchmarkFixture.findNodeBinary() + " "
                            + RepositoryFiles.resolveTool(
                                    "cc-safety-net/node_modules/cc-safety-net/dist/bin/cc-safety-net.js")
                            + " hook --coding-cli");
            for (String command : List.of(
                    "git status && rm -rf target && ./mvnw -q verify | tail -20", "git push -f origin " + PHRASE)) {
                InterleavedTimer timer = new InterleavedTimer(command);
                hooks.forEach((name, hook) -> timer.addSelfTimed(
                        name,
                        () -> fixture.measureHook(hook, createEvent(testEnvironment, command), response -> {
                            if (response.contains("\"deny\"") != command.contains(PHRASE)) {
                                throw new IllegalStateException(name + " returned an unexpected response: " + response);
                            }
                        })));
                timer.run(rounds / 4 + 1, rounds);
            }
        }
    }

    private static byte[] createEvent(TestEnvironment testEnvironment, String command) {
        return JsonMapper.shared()
                .writeValueAsBytes(Map.of(
                        "session_id",
                        "session",
                        "transcript_path",
                        testEnvironment.getHome() + "/.claude/projects/session.jsonl",
                        "cwd",
                        testEnvironment.getProject().toString(),
                        "hook_event_name",
                        "PreToolUse",
                        "tool_name",
                        "Bash",
                        "tool_input",
                        Map.of("command", command),
                        "tool_use_id",
                        UUID.randomUUID().toString()));
    }
}
