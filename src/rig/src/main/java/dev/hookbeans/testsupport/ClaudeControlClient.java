package dev.hookbeans.testsupport;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Queries the configuration of the real Claude Code with control requests, which need no model. */
public final class ClaudeControlClient {

    private ClaudeControlClient() {}

    /**
     * Starts the client in an {@link TestEnvironment#offline} environment, sends one request and returns the response.
     *
     * @param request such as {@code get_settings}, {@code initialize} or {@code mcp_status}
     */
    public static JsonNode sendRequest(TestEnvironment testEnvironment, String request, String... clientArguments) {
        List<String> command = new ArrayList<>(List.of("env", "ANTHROPIC_BASE_URL=http://127.0.0.1:1"));
        command.addAll(List.of(RepositoryFiles.resolveClaude().toString(), "-p", "--verbose"));
        command.addAll(List.of("--input-format", "stream-json", "--output-format", "stream-json"));
        command.addAll(List.of(clientArguments));
        TestEnvironment.Result result = testEnvironment.run(
                command,
                "{\"type\":\"control_request\",\"request_id\":\"1\",\"request\":{\"subtype\":\"%s\"}}\n"
                        .formatted(request));
        return result.out()
                .lines()
                .map(JsonMapper.shared()::readTree)
                .filter(message -> message.path("type").asString().equals("control_response"))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The client sent no control_response: " + result))
                .at("/response/response");
    }
}
