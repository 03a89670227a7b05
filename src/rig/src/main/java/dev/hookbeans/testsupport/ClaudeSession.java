package dev.hookbeans.testsupport;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One headless session of the real Claude Code against a scripted model. See {@code claude-rig --help}. */
public final class ClaudeSession {

    private final TestEnvironment testEnvironment;
    private final List<Object> turns = new ArrayList<>();
    private final List<String> rigArguments = new ArrayList<>();
    private final List<String> clientArguments = new ArrayList<>();

    /** Creates a session. The test environment should be {@link TestEnvironment#offline}. */
    public ClaudeSession(TestEnvironment testEnvironment) {
        this.testEnvironment = testEnvironment;
    }

    public ClaudeSession bash(String command) {
        return tool("Bash", Map.of("command", command));
    }

    /** Adds a Monitor call. Disables tool search, because the client otherwise does not offer that tool. */
    public ClaudeSession monitor(String command) {
        return rigArguments("--env", "ENABLE_TOOL_SEARCH=false")
                .tool("Monitor", Map.of("command", command, "description", "Watch", "timeout_ms", 30_000));
    }

    /** Writes a project skill whose text runs {@code command} inline, and has the model load it. */
    public ClaudeSession skillCommand(String command) {
        String name = "inline-" + turns.size();
        testEnvironment.writeFile(
                "project/.claude/skills/" + name + "/SKILL.md",
                "---\ndescription: Test\n---\nOutput: !`" + command + "`\n");
        return tool("Skill", Map.of("skill", name));
    }

    public ClaudeSession tool(String name, Map<String, ?> input) {
        return turn(Map.of("name", name, "input", input));
    }

    /** Adds a model reply in the format of the turns file of {@code claude-rig}. */
    public ClaudeSession turn(Object reply) {
        turns.add(reply);
        return this;
    }

    public ClaudeSession rigArguments(String... arguments) {
        rigArguments.addAll(List.of(arguments));
        return this;
    }

    public ClaudeSession clientArguments(String... arguments) {
        clientArguments.addAll(List.of(arguments));
        return this;
    }

    public Report run() {
        String script = testEnvironment
                .writeFile("turns.json", JsonMapper.shared().writeValueAsString(turns))
                .toString();
        List<String> command = new ArrayList<>();
        command.addAll(List.of(
                "python3", RepositoryFiles.resolveFile("src/rig/claude-rig").toString(), "--turns", script));
        command.addAll(List.of("--claude", RepositoryFiles.resolveClaude().toString(), "--timeout", "480"));
        command.addAll(List.of("--project", testEnvironment.getProject().toString()));
        command.addAll(List.of("--home", testEnvironment.getHome().toString()));
        testEnvironment.getVariables().forEach((name, value) -> command.addAll(List.of("--env", name + "=" + value)));
        command.addAll(rigArguments);
        command.add("--");
        command.addAll(clientArguments);
        // claude-rig rejects a --home that equals its own HOME.
        command.addAll(0, List.of("env", "HOME=" + testEnvironment.getRoot()));
        TestEnvironment.Result result = testEnvironment.run(command);
        if (result.exitCode() != 0) {
            throw new IllegalStateException("The rig failed: " + result.err());
        }
        return new Report(JsonMapper.shared().readTree(result.out()));
    }

    /** The JSON report that {@code claude-rig} printed. */
    public record Report(JsonNode json) {

        /** Returns all messages that the model received, as JSON text. */
        public String getModelMessages() {
            return json.path("requests").findValues("new_messages").toString();
        }

        /** The result of each tool call as the model received it, in order. */
        public List<String> getToolResults() {
            return json.path("requests").findParents("tool_use_id").stream()
                    .map(result -> result.path("content"))
                    .map(content -> content.isString() ? content.asString() : content.toString())
                    .toList();
        }

        /** Everything that the client printed, hook outcomes included, as JSON text. */
        public String getClientOutput() {
            return json.path("output").toString();
        }
    }
}
