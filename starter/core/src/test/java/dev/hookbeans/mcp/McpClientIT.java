package dev.hookbeans.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.ClaudeControlClient;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the started servers and their scopes with those that the real Claude Code reports. */
class McpClientIT {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            project/.claude/settings.json | {}
            project/.claude/settings.json | {'disabledMcpjsonServers': ['both', 'near']}
            home/.claude/settings.json    | {'deniedMcpServers': [{'serverName': 'both'}, {'serverUrl': 'http://127.0.0.1:1/*'}]}
            managed/managed-settings.json | {'allowedMcpServers': [{'serverName': 'near'}, {'serverName': 'web'}]}
            managed/managed-settings.json | {'allowedMcpServers': [{'serverName': 'near'}, {'serverCommand': ['true', 'far']}]}
            managed/managed-settings.json | {'allowedMcpServers': []}
            managed/managed-settings.json | {'strictPluginOnlyCustomization': ['mcp']}
            managed/managed-settings.json | {'managedMcpServers': {'both': {'type': 'http', 'url': 'https://127.0.0.1:1/m'}}}
            managed/managed-mcp.json      | {'mcpServers': {'ours': {'command': 'true'}}}
            project/.mcp.json             | {'near': {'command': 'true'}}
            project/.mcp.json             | {'mcpServers': {'near': {'command': 'true'},}}
            """)
    void startedServersMatchClaudeCode(String file, String json, @TempDir Path root) {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root).withManagedDirectory()) {
            writeJson(testEnvironment, "home/.claude/.claude.json", """
                    {'mcpServers': {'both': {'command': 'true', 'args': ['user']}, 'bad': {'command': 'true', 'args': ['b']}},
                     'projects': {'%s': {'mcpServers': {'mine': {'command': 'true', 'args': ['local']}}}}}""".formatted(testEnvironment.getProject()));
            writeJson(testEnvironment, ".mcp.json", "{'mcpServers': {'far': {'command': 'true', 'args': ['far']}}}");
            writeJson(testEnvironment, "project/.mcp.json", """
                    {'mcpServers': {'near': {'command': 'true', 'disabled': true}, 'both': {'command': 'true', 'args': ['p']},
                      'mine': {'command': 'true', 'args': ['m']}, 'bad': {'command': 'true', 'env': {'A': 1}},
                      'untyped': {'url': 'http://127.0.0.1:1/a'}, 'web': {'type': 'streamable-http', 'url': 'http://127.0.0.1:1/b'},
                      'old': {'type': 'sse', 'url': 'http://127.0.0.1:2/c'}, 'socket': {'type': 'ws', 'url': 'ws://127.0.0.1:1/d'}}}""");
            writeJson(testEnvironment, file, json);
            var environment =
                    new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.LINUX);
            var actual = ClaudeProject.of(testEnvironment.getProject(), environment)
                    .mcpServers()
                    .started();

            var expected = ClaudeControlClient.sendRequest(testEnvironment, "mcp_status")
                    .path("mcpServers")
                    .valueStream()
                    .map(server -> server.path("name").asString() + " "
                            + server.path("scope").asString().replace("enterprise", "managed"))
                    .toList();

            assertThat(actual)
                    .map(entry -> entry.name() + " " + entry.scope().label())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static void writeJson(TestEnvironment testEnvironment, String path, String json) {
        testEnvironment.writeFile(path, json.replace('\'', '"'));
    }
}
