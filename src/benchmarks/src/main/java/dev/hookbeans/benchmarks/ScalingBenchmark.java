package dev.hookbeans.benchmarks;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Command;
import dev.hookbeans.component.ComponentBuilder;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.plugin.PluginManifest;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.transcript.Transcript;
import dev.hookbeans.transcript.TranscriptLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code scaling [DIRECTORY]}: measures how time grows with ten times the plugins, the transcript size and the permission rules.
 * Each plugin in DIRECTORY is also loaded, written to a copy and compared byte for byte.
 */
final class ScalingBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        measurePlugins(scratch);
        measureTranscripts(scratch);
        measurePermissionRules(scratch);
        if (!arguments.isEmpty()) {
            verifyRoundTrip(Path.of(arguments.getFirst()), scratch);
        }
    }

    private static void measurePlugins(Path scratch) throws Exception {
        InterleavedTimer load = new InterleavedTimer("Load and check a marketplace's plugins");
        InterleavedTimer list = new InterleavedTimer("List them");
        for (int count : new int[] {200, 2000}) {
            Path marketplace = createMarketplace(TestEnvironment.in(scratch.resolve("shop" + count)), count);
            load.add(
                    count + " plugins",
                    () -> scanLayouts(marketplace)
                            .map(PluginLayout::load)
                            .filter(plugin -> plugin.findings().isEmpty())
                            .count(),
                    clean -> clean == count);
            list.add(
                    count + " plugins",
                    () -> scanLayouts(marketplace)
                            .mapToInt(layout -> layout.componentFiles().size())
                            .sum(),
                    files -> files == 3 * count);
        }
        load.run(4, 7);
        list.run(2, 7);
    }

    private static void measurePermissionRules(Path directory) throws Exception {
        InterleavedTimer timer = new InterleavedTimer("Load and check permission rules");
        for (int count : new int[] {600, 6000}) {
            TestEnvironment testEnvironment = TestEnvironment.in(directory.resolve("rules" + count));
            Map<String, List<String>> rulesByList = new HashMap<>();
            for (int i = 0; i < count; i++) {
                String rule = (i % 2 == 0 ? "Bash(tool%d run *)" : "Read(./module%d/**)").formatted(i);
                rulesByList
                        .computeIfAbsent(List.of("allow", "ask", "deny").get(i % 3), _ -> new ArrayList<>())
                        .add(rule);
            }
            rulesByList.computeIfAbsent("allow", _ -> new ArrayList<>()).add("Bash(tool2 run now)");
            testEnvironment.writeFile(
                    "home/.claude/settings.json",
                    JsonMapper.shared().writeValueAsString(Map.of("permissions", rulesByList)));
            UserEnvironment environment = UserEnvironment.isolated(testEnvironment.getHome());
            timer.add(
                    count + " rules",
                    () -> Doctor.of(environment).check(ClaudeProject.of(testEnvironment.getProject(), environment)),
                    findings ->
                            findings.size() == 1 && findings.getFirst().code().equals("rule-shadowed"));
        }
        timer.run(4, 7);
    }

    private static Stream<PluginLayout> scanLayouts(Path marketplace) {
        return Marketplace.load(marketplace).entries().stream().flatMap(entry -> entry.scan().stream());
    }

    private static Path createMarketplace(TestEnvironment marketplace, int count) {
        String body = "A line of instructions.\n".repeat(200);
        List<ComponentBuilder<?>> components = List.of(
                Skill.named("skill")
                        .description("Use when: it fits.")
                        .allowedTools("Read", "Grep")
                        .body(body),
                Command.named("command")
                        .description("Does it.")
                        .argumentHint("[a] [b]")
                        .body(body),
                Subagent.named("agent").description("Helps.").tools("Read").body(body));
        List<Map<String, String>> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = "plugin-" + i;
            entries.add(Map.of("name", name, "source", "./" + name));
            Map<String, Object> manifest =
                    Map.of("name", name, "version", "1", "description", "d", "author", Map.of("name", "a"));
            marketplace.writeFile(
                    name + "/" + PluginManifest.PATH, JsonMapper.shared().writeValueAsString(manifest));
            components.forEach(component -> marketplace.writeFile(name + "/" + component.path(), component.text()));
        }
        marketplace.writeFile(
                Marketplace.PATH, JsonMapper.shared().writeValueAsString(Map.of("name", "shop", "plugins", entries)));
        return marketplace.getRoot();
    }

    private static void measureTranscripts(Path scratch) throws Exception {
        String session = Files.readString(RepositoryFiles.resolveFile("src/rig/payloads/claude/transcript.jsonl"));
        InterleavedTimer usage = new InterleavedTimer("Count a transcript's tokens");
        InterleavedTimer lines = new InterleavedTimer("Read every line of it");
        for (int copies : new int[] {300, 3000}) {
            Transcript transcript = new Transcript(scratch.resolve(copies + ".jsonl"));
            try (var out = Files.newBufferedWriter(transcript.file())) {
                for (int i = 0; i < copies; i++) {
                    out.write(session.replace("msg_", "msg_" + i + "_"));
                }
            }
            String size = (Files.size(transcript.file()) >> 20) + " MB";
            long lineCount = copies * session.lines().count();
            usage.add(size, transcript::usage, tokens -> tokens.output() == 15L * copies);
            lines.add(
                    size,
                    () -> {
                        try (Stream<TranscriptLine> all = transcript.lines()) {
                            return all.count();
                        }
                    },
                    count -> count == lineCount);
        }
        usage.run(2, 7);
        lines.run(2, 7);
    }

    private static void verifyRoundTrip(Path directory, Path scratch) throws IOException {
        int plugins = 0;
        int identicalCount = 0;
        for (Path manifest : listFiles(directory).stream()
                .filter(file -> file.endsWith(PluginManifest.PATH))
                .toList()) {
            Path source = directory.resolve(manifest).resolve("../..").normalize();
            Path copy = scratch.resolve("copy" + plugins++);
            Plugin plugin = Plugin.load(source);
            plugin.definition().write(copy).apply(UserEnvironment.isolated(scratch));
            boolean equal = plugin.isLoadable() && listFiles(source).equals(listFiles(copy));
            for (Path file : listFiles(source)) {
                equal = equal && Files.mismatch(source.resolve(file), copy.resolve(file)) < 0;
            }
            identicalCount += equal ? 1 : 0;
        }
        System.out.printf("%n%d of %d plugins load, and are written back byte for byte%n", identicalCount, plugins);
    }

    private static List<Path> listFiles(Path directory) throws IOException {
        try (Stream<Path> tree = Files.walk(directory)) {
            return tree.filter(Files::isRegularFile)
                    .map(directory::relativize)
                    .sorted()
                    .toList();
        }
    }
}
