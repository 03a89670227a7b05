package dev.hookbeans.benchmarks;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.pack.Detector;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.scan.ScanResult;
import dev.hookbeans.harness.internal.scan.SourceFileReader;
import dev.hookbeans.harness.internal.syntax.Language;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code harness [edits|tree] [DIRECTORY]}: compares the Spring pack with {@code ast-grep scan} on the same syntax
 * rules. DIRECTORY has the Java sources to scan, by default two modules of the Spring Framework.
 */
final class HarnessBenchmark implements Benchmark {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");
    private static final int TREE_FILES = 5_000;

    /**
     * These imports match the prefilters of many rules, so the file must be parsed and each of those rules evaluated.
     */
    private static final String IMPORTS = """
            import org.springframework.http.HttpHeaders;
            import org.springframework.jdbc.core.JdbcTemplate;
            import org.springframework.security.config.annotation.web.builders.HttpSecurity;
            import tools.jackson.databind.JsonNode;
            """;

    private final List<PackPattern> patterns = Pack.getSpringPack().patterns();

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        Path directory = arguments.size() > 1 ? Path.of(arguments.get(1)) : RepositoryFiles.resolveTool("java-sources");
        List<String> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".java"))
                    .sorted()
                    .toList()) {
                sources.add(Files.readString(file));
            }
        }
        Collections.shuffle(sources);
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch)) {
            testEnvironment
                    .getVariables()
                    .put("CLAUDE_PROJECT_DIR", testEnvironment.getProject().toString());
            testEnvironment.writeFile(
                    "project/build.gradle", "plugins { id 'org.springframework.boot' version '4.2.0' }");
            testEnvironment.writeFile("project/.hookbeans/harness.yaml", "reference: false");
            List<String> astGrep = List.of(
                    RepositoryFiles.resolveTool("ast-grep/bin/ast-grep").toString(),
                    "scan",
                    "--report-style=short", // Its cheapest output: JSON would repeat each related node.
                    "-r",
                    testEnvironment.writeFile("rules.yml", renderAstGrepRules()).toString());
            if (!arguments.contains("tree")) {
                measureEdits(testEnvironment, sources, astGrep);
            }
            if (!arguments.contains("edits")) {
                measureTreeScan(testEnvironment, sources, astGrep, "as they are", "");
                measureTreeScan(
                        testEnvironment,
                        sources,
                        astGrep,
                        "each with a mistake",
                        "\nclass Wired { @Autowired Clock clock; }\n");
            }
        }
    }

    private String renderAstGrepRules() {
        StringJoiner documents = new StringJoiner("\n---\n");
        for (PackPattern pattern : patterns) {
            if (pattern.detector() instanceof Detector.SyntaxDetector syntax) {
                documents.add(syntax.rule()
                        .toAstGrepDocument(pattern.name(), Language.JAVA)
                        .toString());
            }
        }
        return documents.toString();
    }

    private void measureEdits(TestEnvironment testEnvironment, List<String> sources, List<String> astGrep)
            throws Exception {
        testEnvironment.run(TestEnvironment.buildJavaJarCommand(JAR, "hooks", "install"));
        testEnvironment.run(TestEnvironment.buildJavaJarCommand(JAR, "harness", "on"));
        String entry = JsonMapper.shared()
                .readTree(testEnvironment.getProject().resolve(".claude/settings.local.json"))
                .at("/hooks/PostToolUse/0/hooks/0/command")
                .asString();
        PatternScanner scanner = new HarnessService(UserEnvironment.isolated(testEnvironment.getHome())).getScanner();
        for (int lines : List.of(500, 5_000)) {
            String text = concatenateSources(sources, lines);
            EditSequence inProcessEdits =
                    new EditSequence(testEnvironment.getProject().resolve("Own" + lines + ".java"), text);
            EditSequence relayEdits =
                    new EditSequence(testEnvironment.getProject().resolve("Relayed" + lines + ".java"), text);
            EditSequence astGrepEdits =
                    new EditSequence(testEnvironment.getProject().resolve("Peer" + lines + ".java"), text);
            List<String> astGrepCommand = Stream.concat(astGrep.stream(), Stream.of(astGrepEdits.file.toString()))
                    .toList();
            new InterleavedTimer("One edit in " + text.lines().count() + " lines")
                    .addSelfTimed("matching alone, in process", () -> {
                        inProcessEdits.applyNextEdit();
                        long start = System.nanoTime();
                        List<PackPattern> covering = PatternScanner.filterByPath(
                                patterns, testEnvironment.getProject(), inProcessEdits.file);
                        ScanResult found = scanner.scanChange(
                                covering,
                                inProcessEdits.file,
                                inProcessEdits.before,
                                SourceFileReader.readText(inProcessEdits.file));
                        long nanos = System.nanoTime() - start;
                        inProcessEdits.verifyOutput(found.matches().stream()
                                .map(match -> match.file() + ":" + match.line() + ":")
                                .toList()
                                .toString());
                        return (double) nanos;
                    })
                    .addSelfTimed("feedback by relay, whole process", () -> {
                        relayEdits.applyNextEdit();
                        return relayEdits.measureCommand(
                                testEnvironment.createProcessBuilder(List.of("/bin/sh", "-c", entry)),
                                relayEdits.createEvent());
                    })
                    .addSelfTimed("ast-grep scan", () -> {
                        astGrepEdits.applyNextEdit();
                        return astGrepEdits.measureCommand(
                                testEnvironment.createProcessBuilder(astGrepCommand), new byte[0]);
                    })
                    .run(20, 100);
        }
    }

    /** Concatenates complete source files up to the given line count. */
    private static String concatenateSources(List<String> sources, int lines) {
        StringBuilder text = new StringBuilder(IMPORTS);
        long remainingLines = lines;
        for (String source : sources) {
            long length = source.lines().count();
            if (length <= remainingLines && source.contains("\n\t\treturn ")) {
                text.append(source);
                remainingLines -= length;
            }
        }
        return text.toString();
    }

    private void measureTreeScan(
            TestEnvironment testEnvironment, List<String> sources, List<String> astGrep, String title, String suffix)
            throws Exception {
        for (int i = 0; i < TREE_FILES; i++) {
            testEnvironment.writeFile(
                    "project/src/p" + i / 50 + "/F" + i + ".java", sources.get(i % sources.size()) + suffix);
        }
        List<String> astGrepCommand =
                Stream.concat(astGrep.stream(), Stream.of("src")).toList();
        long expected = testEnvironment.run(astGrepCommand).out().lines().count();
        String hookbeans = CommandBenchmark.installLauncher(testEnvironment);
        new InterleavedTimer(TREE_FILES + " files, " + title + ": " + expected + " matches")
                .add(
                        "hookbeans scan",
                        () -> testEnvironment.run(List.of(hookbeans, "scan", "--format", "json", "src")),
                        run -> JsonMapper.shared()
                                        .readTree(run.out())
                                        .get("matches")
                                        .size()
                                == expected)
                .add(
                        "ast-grep scan",
                        () -> testEnvironment.run(astGrepCommand),
                        run -> run.out().lines().count() == expected)
                .run(0, 3);
    }

    /**
     * Inserts one statement per edit, at the same seeded offsets in each instance. Every fourth one violates a rule.
     */
    private static final class EditSequence {
        private static final String INSERTION_MARKER = "\n\t\treturn ";

        final Path file;
        private final Random random = new Random(8);
        String before = "";
        private String text;
        private String statement = "";
        private long line;
        private int count;

        EditSequence(Path file, String text) {
            this.file = file;
            this.text = text;
        }

        void applyNextEdit() throws IOException, InterruptedException {
            int offset = text.indexOf(INSERTION_MARKER, random.nextInt(text.length()));
            offset = offset < 0 ? text.indexOf(INSERTION_MARKER) : offset;
            statement = "log(node.path(\"key" + count + "\")." + (count++ % 4 == 0 ? "asText" : "asString") + "());";
            line = text.substring(0, offset + 1).lines().count() + 1;
            before = text;
            text = text.substring(0, offset) + "\n\t\t" + statement + text.substring(offset);
            Files.writeString(file, text);
            Thread.sleep(20); // Without a pause, warm CPU caches understate the latency.
        }

        /**
         * Creates the PostToolUse event of the last edit. As in Claude Code, it contains the complete previous text.
         */
        byte[] createEvent() {
            return JsonMapper.shared()
                    .writeValueAsBytes(Map.of(
                            "session_id", "session",
                            "cwd", String.valueOf(file.getParent()),
                            "hook_event_name", "PostToolUse",
                            "tool_name", "Edit",
                            "tool_use_id", UUID.randomUUID().toString(),
                            "tool_input",
                                    Map.of(
                                            "file_path",
                                            file.toString(),
                                            "old_string",
                                            "return",
                                            "new_string",
                                            statement + " return"),
                            "tool_response", Map.of("filePath", file.toString(), "originalFile", before)));
        }

        double measureCommand(ProcessBuilder command, byte[] input) throws IOException, InterruptedException {
            long start = System.nanoTime();
            Process process = command.redirectErrorStream(true).start();
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input);
            }
            byte[] output = process.getInputStream().readAllBytes();
            process.waitFor();
            long nanos = System.nanoTime() - start;
            verifyOutput(new String(output, StandardCharsets.UTF_8));
            return (double) nanos;
        }

        void verifyOutput(String output) {
            if (output.contains(file.getFileName() + ":" + line + ":") != statement.contains("asText")) {
                throw new IllegalStateException("Wrong answer to " + statement + ": " + output);
            }
        }
    }
}
