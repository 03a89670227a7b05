package dev.hookbeans.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.mcp.internal.McpServerDefinitions;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpServersTests {

    TestEnvironment testEnvironment;

    @BeforeEach
    void setUp(@TempDir Path root) {
        testEnvironment = TestEnvironment.in(root);
    }

    @Test
    void startsDefinitionWithHighestPrecedence() {
        writeJson("home/.claude.json", "{'mcpServers': {'a': {'command': 'user'}, 'b': {'command': 'user'}}}");
        writeJson(".mcp.json", "{'mcpServers': {'a': {'command': 'parent'}, 'c': {'command': 'parent'}}}");
        writeJson("project/.mcp.json", "{'mcpServers': {'a': {'command': 'near'}, 'b': {'command': 'near'}}}");
        writeJson("project/.claude/settings.json", "{'disabledMcpjsonServers': ['b'], 'enabledMcpjsonServers': ['a']}");
        assertThat(loadServers().all())
                .map(server -> server.entry().name() + " " + server.entry().server() + " " + server.status())
                .containsExactly(
                        "a near ACTIVE",
                        "b near DISABLED",
                        "a parent SHADOWED",
                        "c parent NEEDS_APPROVAL",
                        "a user SHADOWED",
                        "b user ACTIVE");
    }

    @Test
    void remoteServersAreTypedAndLegacyFieldsAreReadButNotWritten() {
        writeJson("project/.mcp.json", """
                {'mcpServers': {'a': {'type': 'streamable-http', 'url': 'https://${HOST:-a}/mcp', 'authorization': 'x',
                  'headers': {'K': '${EMPTY:-d}'}, 'headersHelper': './h.sh', 'oauth': {'callbackPort': 8123}}}}""");
        McpServers servers = loadServers();
        var server = (McpServer.Remote) servers.get("a").orElseThrow().server();
        assertThat(server.transport()).isEqualTo(McpServer.Transport.HTTP);
        assertThat(server.headers()).isEqualTo(Map.of("K", "${EMPTY:-d}"));
        assertThat(server.oauth().orElseThrow().callbackPort()).contains(8123);
        assertThat(server.field("authorization").asString()).isEqualTo("x");
        assertThat(server.json().propertyNames()).containsExactly("type", "url", "headers", "headersHelper", "oauth");
        assertThat(servers.expand(server.url() + "${EMPTY:-d}$EMPTY${UNSET}")).isEqualTo("https://a/mcp$EMPTY${UNSET}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'mcpServers': {'a': {'command': 'x'},}}                           | mcp-unreadable            | true
            {'servers': {'a': {'command': 'x'}}}                               | mcp-no-wrapper            | true
            {'a': {'command': 'x'}}                                            | mcp-no-wrapper            | true
            {'mcpServers': {'a': {'command': 'x', 'env': {'PORT': 80}}}}       | mcp-server-malformed      | true
            {'mcpServers': {'a': {'type': 'HTTP', 'url': 'https://a'}}}        | mcp-server-malformed      | true
            {'mcpServers': {'a': {'command': 'x', 'args': '-y z'}}}            | mcp-server-malformed      | false
            {'mcpServers': {'a': {'command': 'x', 'disabled': true}}}          | mcp-unknown-key           | false
            {'mcpServers': {'a': {'command': 'x'}, 'a': {'command': 'y'}}}     | mcp-duplicate-key         | false
            {'mcpServers': {'a': {'command': '${CLAUDE_PROJECT_DIR}/x'}}}      | mcp-variable-unset        | false
            {'mcpServers': {'a': {'command': 'x', 'env': {'K': '$API_KEY'}}}}  | mcp-variable-not-expanded | false
            """)
    void reportsFindingAndFixResolvesIt(String json, String code, boolean fixable) {
        Path file = writeJson("project/.mcp.json", json);
        assertThat(loadServers().findings()).map(Finding::code).containsExactly(code);
        var fix = loadServers().findings().getFirst().fix();
        assertThat(fix.isPresent()).isEqualTo(fixable);
        fix.ifPresent(plan -> {
            FileView fixed = FileView.disk().with(file, plan.text(file).orElseThrow());
            assertThat(McpServerDefinitions.read(file, McpScope.PROJECT, fixed).entries())
                    .hasSize(1);
        });
    }

    private McpServers loadServers() {
        var environment = UserEnvironment.isolated(testEnvironment.getHome()).with("EMPTY", "");
        return ClaudeProject.of(testEnvironment.getProject(), environment).mcpServers();
    }

    private Path writeJson(String path, String json) {
        return testEnvironment.writeFile(path, json.replace('\'', '"'));
    }
}
