package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sets up the benchmark application and equivalent Go and JavaScript hooks. Each denies calls containing {@code rm
 * -rf}.
 */
record HookBenchmarkFixture(TestEnvironment testEnvironment) {

    static final Path POLICY_JAR = RepositoryFiles.resolveFile("src/benchmarks/policy/target/policy.jar");

    HookBenchmarkFixture {
        testEnvironment
                .getVariables()
                .put("CLAUDE_PROJECT_DIR", testEnvironment.getProject().toString());
        testEnvironment.getVariables().put("SHELL", "/bin/bash"); // If SHELL is unset, bash queries the user database.
        testEnvironment.writeFile("home/.claude/settings.json", "{\"env\":{\"STRICT\":\"1\"}}");
    }

    /**
     * Runs {@code hooks install} on a copy of the application, deletes the settings file, and returns the hook entry.
     */
    ObjectNode installApplication(String name, int beanCount) throws IOException {
        return installApplication(name, "policy.beans=" + beanCount);
    }

    /** As {@link #installApplication(String, int)}, with {@code properties} as the {@code application.properties}. */
    ObjectNode installApplication(String name, String properties) throws IOException {
        return installApplication(POLICY_JAR, name, properties);
    }

    ObjectNode installApplication(Path builtJar, String name, String properties) throws IOException {
        Path jar = Files.copy(builtJar, testEnvironment.getRoot().resolve(name + ".jar"));
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Files.writeString(zip.getPath("BOOT-INF/classes/application.properties"), properties);
        }
        runCommand(TestEnvironment.buildJavaJarCommand(jar, "hooks", "install"));
        Path settings = testEnvironment.getProject().resolve(".claude/settings.local.json");
        JsonNode entry = JsonMapper.shared().readTree(settings).at("/hooks/PreToolUse/0/hooks/0");
        Files.delete(settings);
        return (ObjectNode) entry;
    }

    Path getStateDirectory(String name) {
        return testEnvironment.getStateDirectory().resolve("apps").resolve(name);
    }

    /** Builds the Go, Bun and Node hooks, and returns the shell command of each by name. */
    Map<String, String> buildAlternativeHooks() throws IOException {
        Path script = extractHookSource("hook.js");
        Path binary = testEnvironment.getRoot().resolve("hook");
        String go = RepositoryFiles.resolveTool("go/bin/go").toString();
        runCommand(List.of(
                "env",
                "CGO_ENABLED=0",
                "GOTOOLCHAIN=local",
                "GOPROXY=off",
                go,
                "build",
                "-o",
                binary.toString(),
                extractHookSource("hook.go").toString()));
        Map<String, String> commands = new LinkedHashMap<>();
        commands.put("Go", binary.toString());
        commands.put("Bun", RepositoryFiles.resolveTool("bun/bun") + " " + script);
        commands.put("Node", findNodeBinary() + " " + script);
        return commands;
    }

    /** Creates an event of about {@code bytes} bytes with a unique tool use id. Every benchmarked hook denies it. */
    static byte[] createEvent(String session, int bytes) {
        String line = "        return \"é\" + values.get(index); // one line of a source file\n";
        Map<String, String> input = bytes < 1000
                ? Map.of("command", "rm -rf build", "description", "Remove the build folder")
                : Map.of(
                        "file_path",
                        "/home/dev/project/Big.java",
                        "content",
                        line.repeat(bytes / (line.length() + 4)) + "rm -rf");
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("session_id", session);
        event.put("transcript_path", "/home/dev/.claude/projects/-home-dev-project/" + session + ".jsonl");
        event.put("cwd", "/home/dev/project");
        event.put("permission_mode", "default");
        event.put("hook_event_name", "PreToolUse");
        event.put("tool_name", bytes < 1000 ? "Bash" : "Write");
        event.put("tool_input", input);
        event.put("tool_use_id", UUID.randomUUID().toString());
        return (JsonMapper.shared().writeValueAsString(event) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /**
     * Runs a hook command as an agent does, and returns the nanoseconds until it exits. It pauses first, because warm
     * CPU caches understate the latency.
     */
    double measureHook(String command, int bytes) throws IOException, InterruptedException {
        return measureHook(command, createEvent("session", bytes));
    }

    double measureHook(String command, byte[] event) throws IOException, InterruptedException {
        return measureHook(command, event, HookBenchmarkFixture::requireDenial);
    }

    double measureHook(String command, byte[] event, Consumer<String> responseCheck)
            throws IOException, InterruptedException {
        ProcessBuilder builder = testEnvironment
                .createProcessBuilder(List.of("/bin/sh", "-c", command))
                .redirectErrorStream(true);
        Thread.sleep(20);
        long start = System.nanoTime();
        Process hook = builder.start();
        try (OutputStream stdin = hook.getOutputStream()) {
            stdin.write(event);
        }
        String response = new String(hook.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        hook.waitFor();
        long nanos = System.nanoTime() - start;
        responseCheck.accept(response);
        return (double) nanos;
    }

    static void requireDenial(String response) {
        if (!response.contains("Not that")) {
            throw new IllegalStateException("Wrong answer: " + response);
        }
    }

    void runCommand(List<String> command) {
        TestEnvironment.Result result = testEnvironment.run(command);
        if (result.exitCode() != 0) {
            throw new IllegalStateException(command + " failed: " + result);
        }
    }

    /** Returns the path of the Node.js binary, so that a version manager's wrapper script is not measured. */
    static String findNodeBinary() throws IOException {
        Process node = new ProcessBuilder("node", "-p", "process.execPath").start();
        return new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }

    private Path extractHookSource(String name) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(HookBenchmarkFixture.class.getResourceAsStream("/peers/" + name))) {
            return testEnvironment.writeFile(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }
}
