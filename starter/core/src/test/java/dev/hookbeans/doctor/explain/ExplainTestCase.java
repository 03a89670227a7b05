package dev.hookbeans.doctor.explain;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One entry of sessions.jsonc, written into a test environment. */
final class ExplainTestCase {

    static final JsonNode ALL = JsonSchemaNode.loadTable(ExplainTestCase.class, "sessions.jsonc");

    private static final String RESOURCES = "starter/core/src/test/resources/dev/hookbeans/doctor/explain/";

    /** Logs its argument, the event and the id of the tool call. */
    private static final String MARK = """
            read -r event
            name=${event#*\\"hook_event_name\\":\\"}
            case $event in *\\"tool_use_id\\":*) id=${event#*\\"tool_use_id\\":\\"}; id=" ${id%%\\"*}";; esac
            echo "$1 ${name%%\\"*}$id" >> "${0%/*}/log"
            """;

    private final TestEnvironment testEnvironment;
    private final JsonNode entry;
    private final Optional<Path> overlay;
    private final ClaudeProject project;

    ExplainTestCase(TestEnvironment testEnvironment, JsonNode template) {
        this.testEnvironment = testEnvironment;
        String root = testEnvironment.getRoot().toString();
        this.entry = JsonMapper.shared()
                .readTree(template.toString()
                        .replaceAll("\"@([\\w-]+)", "\"sh {root}/mark $1")
                        .replace("{root}", root));
        testEnvironment.writeFile("mark", MARK);
        testEnvironment.writeFile("log", "");
        testEnvironment.writeFile(
                "server.py",
                TextFile.read(RepositoryFiles.resolveFile(RESOURCES + "server.py"))
                        .text());
        entry.path("files")
                .forEachEntry((path, content) ->
                        testEnvironment.writeFile(path, content.isString() ? content.asString() : content.toString()));
        this.overlay =
                Optional.of(testEnvironment.getRoot().resolve("overlay.json")).filter(Files::exists);
        var environment = new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.LINUX);
        this.project = ClaudeProject.of(testEnvironment.getProject(), environment, overlay);
    }

    /** Each is the tool, its argument, the outcome that explain must give and, if no rule matches, the client's. */
    List<JsonNode> getCalls() {
        return entry.path("calls").valueStream().toList();
    }

    Explanation explain(Question question) {
        return Explanation.of(project, question);
    }

    Map<String, Explanation> explain(JsonNode call) {
        Map<String, Explanation> byEvent = new HashMap<>();
        for (String event : List.of("PreToolUse", "PostToolUse")) {
            byEvent.put(event, explain(Question.of(event).call(call.get(0).asString(), createInput(call))));
        }
        return byEvent;
    }

    JsonNode run() {
        ClaudeSession session = new ClaudeSession(testEnvironment).rigArguments("--env", "ENABLE_TOOL_SEARCH=false");
        overlay.ifPresent(file -> session.clientArguments("--settings", file.toString()));
        for (int i = 0; i < getCalls().size(); i++) {
            JsonNode call = getCalls().get(i);
            session.turn(Map.of("id", "call" + i, "name", call.get(0), "input", createInput(call)));
        }
        return session.run().json();
    }

    private Object createInput(JsonNode call) {
        if (call.get(1).isObject()) {
            return call.get(1);
        }
        String argument = call.get(1).asString();
        String file = testEnvironment.getProject().resolve(argument).normalize().toString();
        return switch (call.get(0).asString()) {
            case "Read" -> Map.of("file_path", file);
            case "Write" -> Map.of("file_path", file, "content", "x");
            case "WebFetch" -> Map.of("url", argument, "prompt", "x");
            default -> Map.of("command", argument);
        };
    }
}
