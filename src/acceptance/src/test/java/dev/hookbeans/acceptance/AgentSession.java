package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One run of a pinned client other than Claude Code against the mock model, with the report of {@code agent-rig}. */
record AgentSession(TestEnvironment testEnvironment, JsonNode report) {

    /** Runs {@code agent}, passing {@code arguments} to {@code agent-rig}. */
    static AgentSession run(TestEnvironment testEnvironment, String agent, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "python3", RepositoryFiles.resolveFile("src/rig/agent-rig").toString(), agent));
        command.addAll(List.of(
                "--client",
                resolveClient(testEnvironment, agent),
                "--dir",
                testEnvironment.getRoot().toString(),
                "--timeout",
                "400"));
        for (String variable : List.of("XDG_STATE_HOME", "CLAUDE_CONFIG_DIR", "HOOKBEANS_MANAGED_DIR")) {
            command.addAll(List.of(
                    "--env", variable + "=" + testEnvironment.getVariables().get(variable)));
        }
        command.addAll(List.of(arguments));
        TestEnvironment.Result result = testEnvironment.run(command);
        assertThat(result.out()).as(result.toString()).startsWith("{");
        return new AgentSession(testEnvironment, JsonMapper.shared().readTree(result.out()));
    }

    /** Marks the project and its hooks as trusted, as a user would in the dialogs of {@code agent}. */
    static void trustProject(TestEnvironment testEnvironment, String agent) throws IOException {
        String project = JsonMapper.shared()
                .writeValueAsString(testEnvironment.getProject().toString());
        switch (agent) {
            case "codex" -> trustInCodex(testEnvironment, "[projects." + project + "]\ntrust_level = \"trusted\"\n");
            case "copilot" ->
                testEnvironment.writeFile("home/.copilot/config.json", "{\"trustedFolders\":[" + project + "]}");
            case "gemini" ->
                testEnvironment.writeFile("home/.gemini/trustedFolders.json", "{" + project + ":\"TRUST_FOLDER\"}");
            case "pi" -> testEnvironment.writeFile("home/.pi/agent/trust.json", "{" + project + ":true}");
            default -> {}
        }
    }

    /** Uses the hashes that Codex reports, which also verifies those that {@code hooks status} computes. */
    private static void trustInCodex(TestEnvironment testEnvironment, String trustedProject) throws IOException {
        testEnvironment.writeFile("home/.codex/config.toml", trustedProject);
        Process server = testEnvironment.start(testEnvironment
                .createProcessBuilder(List.of(resolveClient(testEnvironment, "codex"), "app-server"))
                .redirectError(ProcessBuilder.Redirect.DISCARD));
        StringBuilder config = new StringBuilder(trustedProject);
        try (Writer in = server.outputWriter(StandardCharsets.UTF_8);
                BufferedReader out = server.inputReader(StandardCharsets.UTF_8)) {
            in.write("""
                    {"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
                    {"method":"initialized"}
                    {"id":2,"method":"hooks/list","params":{}}
                    """);
            in.flush();
            JsonNode hookList = out.lines()
                    .map(JsonMapper.shared()::readTree)
                    .filter(message -> message.path("id").asInt(0) == 2)
                    .findFirst()
                    .orElseThrow();
            for (JsonNode hook : hookList.findParents("currentHash")) {
                config.append(
                        "[hooks.state.%s]\ntrusted_hash = %s\n".formatted(hook.get("key"), hook.get("currentHash")));
            }
        }
        testEnvironment.writeFile("home/.codex/config.toml", config.toString());
    }

    /** Returns the executable of {@code agent}, and sets {@code PATH} to the pinned Node.js and system directories. */
    private static String resolveClient(TestEnvironment testEnvironment, String agent) {
        testEnvironment
                .getVariables()
                .put("PATH", RepositoryFiles.resolveTool("node/bin") + ":/usr/bin:/bin:/usr/sbin:/sbin");
        return RepositoryFiles.resolveTool("agents/node_modules/.bin/" + agent).toString();
    }

    /** Asserts that the client completed the script, and returns each tool result as the model received it. */
    List<String> getToolResults() {
        assertThat(report.path("completed").asBoolean())
                .as(report.toPrettyString())
                .isTrue();
        return report.path("tool_results").valueStream().map(JsonNode::asString).toList();
    }

    /** Returns the changed project files, except the client's settings, in which it may record its version. */
    List<String> getChangedFiles() {
        return report.path("changed")
                .valueStream()
                .map(JsonNode::asString)
                .filter(file -> !file.endsWith("/settings.json"))
                .toList();
    }

    /** Returns the last model request as JSON, without the tool definitions. */
    String readConversation() {
        JsonNode requests =
                JsonMapper.shared().readTree(testEnvironment.getRoot().resolve("requests.json"));
        return requests.isEmpty()
                ? ""
                : ((ObjectNode) requests.get(requests.size() - 1))
                        .without("tools")
                        .toString();
    }
}
