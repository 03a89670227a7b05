package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.SampleJavaProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares the hook's total latency after an edit of a class of about 150 lines with that of the build tool doing the
 * same work offline. The arguments are {@code maven} or {@code gradle}, and the number of rounds.
 */
final class JavaEditBenchmark implements Benchmark {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");
    private static final int HOOK_WARM_UP_EDITS = 20;

    private int editCount;

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        int rounds = arguments.size() > 1 ? Integer.parseInt(arguments.get(1)) : 7;
        for (String tool : arguments.isEmpty() ? List.of("maven", "gradle") : arguments.subList(0, 1)) {
            try (TestEnvironment testEnvironment = TestEnvironment.in(scratch.resolve(tool))) {
                SampleJavaProject project = new SampleJavaProject(testEnvironment, tool.equals("gradle"));
                project.writeFiles();
                HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
                try {
                    fixture.runCommand(TestEnvironment.buildJavaJarCommand(JAR, "java", "on"));
                    runBuild(project, project.gradle() ? "format spotlessApply classes" : "compile");
                    compareWithBuild(project, rounds);
                } finally {
                    if (project.gradle()) {
                        project.runBuild("--stop");
                    }
                }
            }
        }
    }

    private void compareWithBuild(SampleJavaProject project, int rounds) throws Exception {
        if (project.gradle()) {
            compare(project, "core", true, "--offline :core:format :core:classes", rounds);
            compare(project, "app", true, "--offline :app:spotlessApply :app:classes", rounds);
        } else {
            compare(project, "core", false, "-o -pl core spring-javaformat:apply", rounds);
            compare(project, "app", false, "-o -pl app spotless:apply", rounds);
            compare(project, "core", true, "-o -pl core spring-javaformat:apply compile", rounds);
        }
    }

    private void compare(SampleJavaProject project, String module, boolean compiles, String goals, int rounds)
            throws Exception {
        TestEnvironment testEnvironment = project.testEnvironment();
        testEnvironment.writeFile("project/.hookbeans/java.yaml", "compile-check: " + compiles + "\n");
        String hook = JsonMapper.shared()
                .readTree(testEnvironment.getProject().resolve(".claude/settings.local.json"))
                .at("/hooks/PostToolUse/0/hooks/0/command")
                .asString();
        for (int edit = 0; edit < HOOK_WARM_UP_EDITS; edit++) {
            measureHook(project, module, hook);
        }
        new InterleavedTimer((compiles ? "Format and compile in " : "Format in ") + module)
                .addSelfTimed("Hookbeans", () -> measureHook(project, module, hook))
                .addSelfTimed(goals, () -> {
                    Path file = writeEdit(project, module);
                    long startNanos = System.nanoTime();
                    runBuild(project, goals);
                    long nanos = System.nanoTime() - startNanos;
                    require(!Files.readString(file).contains("( int"), goals + " did not format " + file);
                    return (double) nanos;
                })
                .run(1, rounds);
    }

    private double measureHook(SampleJavaProject project, String module, String hook) throws Exception {
        TestEnvironment testEnvironment = project.testEnvironment();
        Path file = writeEdit(project, module);
        String event = JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "hook_event_name", "PostToolUse",
                        "session_id", "session",
                        "tool_use_id", UUID.randomUUID().toString(),
                        "cwd", testEnvironment.getProject().toString(),
                        "tool_name", "Write",
                        "tool_input", Map.of("file_path", file.toString(), "content", Files.readString(file)),
                        "tool_response", Map.of()));
        Thread.sleep(200);
        long startNanos = System.nanoTime();
        String response = testEnvironment
                .run(List.of("/bin/sh", "-c", hook), event + "\n")
                .out();
        long nanos = System.nanoTime() - startNanos;
        require(
                response.contains("reformatted") && !response.contains("error") && !response.contains("skipped"),
                "Unexpected response: " + response);
        return (double) nanos;
    }

    private Path writeEdit(SampleJavaProject project, String module) {
        String methods = IntStream.range(0, 20)
                .mapToObj(index -> """
                        List<String> findCustomers%d( int limit, List<Order> orders) { if (limit < %d) { return List.of(); }
                        return orders.stream().map(Order::getCustomer).limit(limit).toList(); }
                        """.formatted(index, editCount))
                .collect(Collectors.joining());
        editCount++;
        String name = module.equals("core") ? "Orders" : "Reports";
        return project.writeSource(
                module, name, "package shop;\nimport java.util.List;\nclass " + name + " {\n" + methods + "}\n");
    }

    private static void runBuild(SampleJavaProject project, String goals) {
        TestEnvironment.Result result = project.runBuild(goals.split(" ", -1));
        require(result.exitCode() == 0, goals + " failed: " + result);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }
}
