package dev.hookbeans.benchmarks;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Compares cached project lookups with the total latency of one event. Each measurement follows a pause. */
final class LookupBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        for (int plugins : List.of(0, 5, 200)) {
            try (TestEnvironment testEnvironment = TestEnvironment.in(scratch.resolve("plugins-" + plugins))) {
                HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
                String entry =
                        fixture.installApplication("ten", 10).path("command").asString();
                populateProject(testEnvironment, plugins);
                var environment =
                        new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
                ClaudeProject project = ClaudeProject.of(testEnvironment.getProject(), environment);
                Map<String, Double> medians = new InterleavedTimer(plugins + " plugins of ten skills each")
                        .addSelfTimed("one event, whole process", () -> fixture.measureHook(entry, 400))
                        .addSelfTimed(
                                "settings",
                                () -> measureLookup(() ->
                                        project.settings().get("/env/STRICT").isPresent()))
                        .addSelfTimed(
                                "a skill",
                                () -> measureLookup(
                                        () -> project.skill("review").isPresent()))
                        .addSelfTimed(
                                "an MCP server",
                                () -> measureLookup(
                                        () -> project.mcpServers().get("notes").isPresent()))
                        .run(60, 150);
                if (project.plugins().size() != plugins) {
                    throw new IllegalStateException(
                            "Loaded only " + project.plugins().keySet());
                }
                double event = medians.values().iterator().next();
                medians.entrySet().stream()
                        .skip(1)
                        .forEach(lookup -> System.out.printf(
                                Locale.ROOT,
                                "  %s: %.1f%% of an event%n",
                                lookup.getKey(),
                                100 * lookup.getValue() / event));
            }
        }
    }

    private static void populateProject(TestEnvironment testEnvironment, int plugins) {
        String skill = "---\ndescription: Does one thing.\n---\nDo it.\n";
        testEnvironment.writeFile("project/.git/HEAD", "ref: refs/heads/main\n");
        testEnvironment.writeFile("project/.claude/settings.json", "{\"permissions\": {\"deny\": [\"Read(.env)\"]}}");
        testEnvironment.writeFile("project/.claude/skills/review/SKILL.md", skill);
        testEnvironment.writeFile("project/.mcp.json", "{\"mcpServers\": {\"notes\": {\"command\": \"notes\"}}}");
        for (int p = 0; p < plugins; p++) {
            String directory = "home/.claude/skills/p" + p;
            testEnvironment.writeFile(directory + "/.claude-plugin/plugin.json", "{\"name\": \"p" + p + "\"}");
            for (int s = 0; s < 10; s++) {
                testEnvironment.writeFile(directory + "/skills/s" + s + "/SKILL.md", skill);
            }
        }
    }

    private static double measureLookup(BooleanSupplier lookup) throws InterruptedException {
        Thread.sleep(20);
        long start = System.nanoTime();
        boolean found = lookup.getAsBoolean();
        long nanos = System.nanoTime() - start;
        if (!found) {
            throw new IllegalStateException("The look-up found nothing.");
        }
        return (double) nanos;
    }
}
