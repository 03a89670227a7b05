package dev.hookbeans.benchmarks;

import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares each page at 2,000 plugins and a million journal rows with the same page at a tenth of both. Every plugin is
 * in the project, in its marketplace, installed and enabled. The optional argument is a directory that keeps the data
 * between runs.
 */
final class ConsoleBenchmark implements Benchmark {

    /**
     * {@code expectedText} must be on the page. A {@code path} without a leading slash is relative to the project's
     * URL.
     */
    private record Page(String path, String expectedText) {}

    private static final List<Page> PAGES = List.of(
            new Page("", "Needs attention"),
            new Page("settings", "enabledPlugins"),
            new Page("settings?q=p1", "enabledPlugins"),
            new Page("mcp", "plugin:p"),
            new Page("plugins?tab=installed", "Reviews area"),
            new Page("plugins?tab=offered&q=area+1", "Reviews area"),
            new Page("plugin?path=PROJECT/plugins/p7", "p7:review"),
            new Page("file?path=PROJECT/plugins/p7/skills/review/SKILL.md", "Look closely"),
            new Page("wiring", "PostToolUse"),
            new Page("doctor", "plugin.json"),
            new Page("/activity", "Policy#"),
            new Page("/activity?decision=deny&hook=Policy%23h3", "Policy#h3"),
            new Page("/activity?project=/code/r3&before=50000", "Policy#"),
            new Page("/activity/timeline?session=s40", "Timeline"));

    /** The Explain page. It evaluates every enabled plugin for each request, so it is measured for fewer rounds. */
    private static final Page EXPLAIN = new Page("wiring/explain?event=PostToolUse&subject=Edit", "fires");

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        Path data =
                arguments.isEmpty() ? scratch : Path.of(arguments.getFirst()).toAbsolutePath();
        try (TestEnvironment smallEnvironment = createEnvironment(data.resolve("small"), 200, 100_000);
                TestEnvironment largeEnvironment = createEnvironment(data.resolve("large"), 2_000, 1_000_000)) {
            Console small = Console.start(smallEnvironment);
            Console large = Console.start(largeEnvironment);
            for (Page page : PAGES) {
                small.fetchPage(page.path());
                large.fetchPage(page.path());
            }
            for (Page page : PAGES) {
                createTimer(page, small, large).run(10, 25);
            }
            createTimer(EXPLAIN, small, large).run(1, 5);
        }
    }

    private static InterleavedTimer createTimer(Page page, Console small, Console large) {
        Predicate<String> isExpected = html -> html.contains(page.expectedText());
        return new InterleavedTimer(page.path().isEmpty() ? "overview" : page.path())
                .add("200 plugins, 100,000 rows", () -> small.fetchPage(page.path()), isExpected)
                .add("2,000 plugins, 1,000,000 rows", () -> large.fetchPage(page.path()), isExpected);
    }

    private static TestEnvironment createEnvironment(Path root, int plugins, int rows) {
        TestEnvironment testEnvironment = TestEnvironment.in(root);
        if (!Files.exists(root.resolve("filled"))) {
            addPlugins(testEnvironment, plugins);
            addRows(testEnvironment, rows);
            testEnvironment.writeFile("filled", "");
        }
        return testEnvironment;
    }

    private static void addPlugins(TestEnvironment testEnvironment, int count) {
        List<Object> entries = new ArrayList<>();
        Map<String, Object> installs = new LinkedHashMap<>();
        Map<String, Object> enabled = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            String name = "p" + i;
            String directory = "project/plugins/" + name;
            String description = "Reviews area " + i;
            // The manifest has no author, so each plugin produces a finding.
            testEnvironment.writeFile(
                    directory + "/.claude-plugin/plugin.json",
                    toJson(Map.of("name", name, "version", "1.0.0", "description", description)));
            testEnvironment.writeFile(
                    directory + "/skills/review/SKILL.md",
                    "---\ndescription: " + description + "\n---\nLook closely.\n");
            Object hook =
                    Map.of("matcher", "Edit", "hooks", List.of(Map.of("type", "command", "command", "echo " + name)));
            testEnvironment.writeFile(
                    directory + "/hooks/hooks.json", toJson(Map.of("hooks", Map.of("PostToolUse", List.of(hook)))));
            testEnvironment.writeFile(
                    directory + "/.mcp.json",
                    toJson(Map.of("docs", Map.of("type", "http", "url", "https://" + name + ".test"))));
            entries.add(Map.of("name", name, "source", "./plugins/" + name, "description", description));
            installs.put(
                    name + "@team",
                    List.of(Map.of(
                            "scope",
                            "user",
                            "installPath",
                            testEnvironment.getRoot().resolve(directory).toString())));
            enabled.put(name + "@team", true);
        }
        String project = testEnvironment.getProject().toString();
        testEnvironment.writeFile(
                "project/.claude-plugin/marketplace.json",
                toJson(Map.of("name", "team", "owner", Map.of("name", "Team"), "plugins", entries)));
        testEnvironment.writeFile(
                "home/.claude/plugins/known_marketplaces.json",
                toJson(Map.of(
                        "team",
                        Map.of("source", Map.of("source", "directory", "path", project), "installLocation", project))));
        testEnvironment.writeFile(
                "home/.claude/plugins/installed_plugins.json", toJson(Map.of("version", 2, "plugins", installs)));
        testEnvironment.writeFile("home/.claude/settings.json", toJson(Map.of("enabledPlugins", enabled)));
    }

    private static void addRows(TestEnvironment testEnvironment, int count) {
        Random random = new Random(1);
        Instant start = Instant.now().minusSeconds(count);
        try (Store store = Store.in(testEnvironment.getStateDirectory())) {
            for (int i = 0; i < count; i++) {
                String decision = random.nextInt(10) == 0 ? "deny" : "pass";
                List<HookExecution> executions = List.of(
                        new HookExecution("Audit#note", "pass", 20, null),
                        new HookExecution("Policy#h" + random.nextInt(8), decision, 200, null));
                store.journal()
                        .append(new JournalEntry(
                                start.plusSeconds(i),
                                "guard",
                                "claude",
                                "PreToolUse",
                                "s" + i / 300,
                                "/code/r" + i / 300 % 20,
                                "Bash",
                                decision,
                                250 + random.nextInt(3_000),
                                executions,
                                null,
                                null));
                if (i % 20_000 == 0) {
                    store.journal().flush();
                }
            }
            if (store.journal().dropped() > 0) {
                throw new IllegalStateException("The journal dropped rows.");
            }
        }
    }

    private static String toJson(Object value) {
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value);
    }

    /** An HTTP client that is signed in to a running console. */
    private record Console(HttpClient http, URI overview, Path project) {

        static Console start(TestEnvironment testEnvironment) throws IOException, InterruptedException {
            List<String> command = TestEnvironment.buildJavaJarCommand(
                    RepositoryFiles.resolveFile("console-app/target/hookbeans.jar"), "--port=0", "--no-browser");
            Process process = testEnvironment.start(
                    testEnvironment.createProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
            BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
            String link = output.lines()
                    .filter(line -> line.contains("/sign-in"))
                    .findFirst()
                    .orElseThrow();
            HttpClient http = HttpClient.newBuilder()
                    .cookieHandler(new CookieManager())
                    .followRedirects(HttpClient.Redirect.ALWAYS)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();
            long start = System.nanoTime();
            URI overview = http.send(
                            HttpRequest.newBuilder(URI.create(link.strip())).build(),
                            HttpResponse.BodyHandlers.discarding())
                    .uri();
            System.out.println(
                    "First page after the start, " + testEnvironment.getRoot().getFileName() + ": "
                            + InterleavedTimer.formatDuration((double) (System.nanoTime() - start)));
            return new Console(http, overview, testEnvironment.getProject());
        }

        String fetchPage(String path) throws IOException, InterruptedException {
            String expandedPath =
                    path.replace("PROJECT", URLEncoder.encode(project.toString(), StandardCharsets.UTF_8));
            String inProject = overview.getPath() + (path.isEmpty() ? "" : "/" + expandedPath);
            String projectId = overview.getPath().substring("/projects/".length());
            String withId = expandedPath + (expandedPath.contains("?") ? "&" : "?") + "in=" + projectId;
            URI uri = overview.resolve(path.startsWith("/") ? withId : inProject);
            return http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
                    .body();
        }
    }
}
