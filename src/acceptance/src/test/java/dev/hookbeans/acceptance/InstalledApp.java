package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A copy of an application jar in a {@link TestEnvironment}. Events are sent through its installed hook entries. */
record InstalledApp(TestEnvironment testEnvironment, String name, Path jar) {

    static final Path HOST_JAR = RepositoryFiles.resolveFile("src/acceptance/target/host.jar");
    static final Path GUARD_JAR = RepositoryFiles.resolveFile("src/samples/guard/target/guard.jar");

    /** A directory name that needs shell quoting and is not ASCII. Tests use it for their root directory. */
    static final String SPECIAL_CHARACTER_DIRECTORY = "René's café & co";

    static InstalledApp copyJar(TestEnvironment testEnvironment, Path builtJar) throws IOException {
        Path jar = Files.copy(builtJar, testEnvironment.getRoot().resolve(builtJar.getFileName()));
        testEnvironment
                .getVariables()
                .put("CLAUDE_PROJECT_DIR", testEnvironment.getProject().toString());
        return new InstalledApp(
                testEnvironment, builtJar.getFileName().toString().replace(".jar", ""), jar);
    }

    static InstalledApp install(TestEnvironment testEnvironment, Path builtJar) throws IOException {
        InstalledApp app = copyJar(testEnvironment, builtJar);
        app.runHooksCommand("install");
        return app;
    }

    static String createBashEvent(String command) {
        return JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "session_id", "one",
                        "cwd", "/",
                        "hook_event_name", "PreToolUse",
                        "tool_name", "Bash",
                        "tool_use_id", UUID.randomUUID().toString(),
                        "tool_input", Map.of("command", command)));
    }

    static String createEvent(String name) {
        return """
                {"session_id":"one","cwd":"/","hook_event_name":"%s","source":"startup"}""".formatted(name);
    }

    /** Asserts that {@code result} is a PreToolUse denial, and returns its reason. */
    static String getDenialReason(TestEnvironment.Result result) {
        assertThat(result.exitCode()).as(result.toString()).isZero();
        JsonNode output = JsonMapper.shared().readTree(result.out()).path("hookSpecificOutput");
        assertThat(output.path("permissionDecision").asString(""))
                .as(result.toString())
                .isEqualTo("deny");
        return output.path("permissionDecisionReason").asString();
    }

    List<String> buildCommand(String... arguments) {
        return TestEnvironment.buildJavaJarCommand(
                jar, Stream.concat(Stream.of("hooks"), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs a {@code hooks} command, asserts exit code 0, and returns the standard output. */
    String runHooksCommand(String... arguments) {
        TestEnvironment.Result result = testEnvironment.run(buildCommand(arguments));
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }

    TestEnvironment.Result sendEvent(String event, String payload) {
        return sendEvent("settings.local.json", event, payload);
    }

    TestEnvironment.Result sendEvent(String settings, String event, String payload) {
        return sendEvent(settings, event, 0, payload);
    }

    /** Sends a Write call for {@code file} through the second PreToolUse entry, which is that of tamper protection. */
    TestEnvironment.Result sendWriteEvent(Path file) {
        ObjectNode payload = ((ObjectNode) JsonMapper.shared().readTree(createBashEvent(""))).put("tool_name", "Write");
        payload.putObject("tool_input").put("file_path", file.toString()).put("content", "");
        return sendEvent("settings.local.json", "PreToolUse", 1, payload.toString());
    }

    private TestEnvironment.Result sendEvent(String settings, String event, int index, String payload) {
        String entry = JsonMapper.shared()
                .readTree(testEnvironment.getProject().resolve(".claude").resolve(settings))
                .at("/hooks/" + event + "/" + index + "/hooks/0/command")
                .asString();
        return testEnvironment.run(List.of("sh", "-c", entry), payload);
    }

    TestEnvironment.Result sendBashEvent(String command) {
        return sendEvent("PreToolUse", createBashEvent(command));
    }

    /** Resolves {@code name} in the application's state directory. */
    Path resolveStateFile(String name) {
        return testEnvironment
                .getStateDirectory()
                .resolve("apps")
                .resolve(this.name)
                .resolve(name);
    }

    /** Returns the daemon process that the endpoint file names. */
    ProcessHandle findDaemon() throws IOException {
        return ProcessHandle.of(Long.parseLong(
                        Files.readString(resolveStateFile("endpoint")).split(" ", 2)[0]))
                .orElseThrow();
    }

    /** Replaces the jar with one that has other properties, as a new build would. */
    void rebuildJar(String properties) throws IOException {
        Path temporaryJar = Files.copy(HOST_JAR, jar.resolveSibling("draft.jar"));
        try (FileSystem zip = FileSystems.newFileSystem(temporaryJar)) {
            Files.writeString(zip.getPath("BOOT-INF/classes/application.properties"), properties);
        }
        Files.move(temporaryJar, jar, StandardCopyOption.REPLACE_EXISTING);
    }
}
