package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.console.TestConsole;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Connection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes secrets to configuration files and events, then searches every page, report and state file for them. */
class SecretMaskingTests {

    private static final Pattern SECRET_MARKER = Pattern.compile("pl4nted\\w*");
    private static final String HOOKS = """
            "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
              {"type": "command", "command": "API_TOKEN=pl4ntedInHook ./missing.sh --password pl4ntedInOption"},
              {"type": "http", "url": "https://u:pl4ntedInUrl@hooks.invalid/?token=pl4ntedInQuery",
               "headers": {"X-Team": "pl4ntedInHookHeader"}}]}]}""";
    private static final String SERVERS = """
            {"mcpServers": {"db": {"command": "db", "args": ["--api-key", "pl4ntedInArgs"], "env": {"A": "pl4ntedInMcpEnv"}},
              "web": {"type": "http", "url": "https://mcp.invalid", "headers": {"Authorization": "Bearer pl4ntedInHeader"}}}}""";

    @RegisterExtension
    final TestConsole console = new TestConsole();

    @Test
    void masksAllSecretsByDefault() throws IOException {
        TestEnvironment testEnvironment = console.getEnvironment();
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        writeSecretsToFiles(testEnvironment);
        dispatchEventsWithSecrets(testEnvironment, environment);

        Map<String, String> outputs = new TreeMap<>(crawlPages());
        assertThat(outputs).hasSizeGreaterThan(20);
        for (String format : List.of("text", "json", "sarif")) {
            for (String command : List.of("doctor", "settings")) {
                outputs.put(
                        command + " " + format,
                        ""
                                + CliResult.runCommand(
                                        environment, command, "--format", format, testEnvironment.getProject()));
            }
        }
        outputs.put(
                "explain",
                ""
                        + CliResult.runCommand(
                                environment, "explain", "--project", testEnvironment.getProject(), "Bash", "curl"));
        try (Stream<Path> state = Files.walk(testEnvironment.getStateDirectory())) {
            for (Path file : state.filter(Files::isRegularFile).toList()) {
                outputs.put(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }

        assertThat(outputs.entrySet().stream()
                        .flatMap(output -> SECRET_MARKER
                                .matcher(output.getValue())
                                .results()
                                .map(MatchResult::group)
                                .distinct()
                                .map(secret -> secret + " in " + output.getKey())))
                .isEmpty();
    }

    private static void writeSecretsToFiles(TestEnvironment testEnvironment) {
        testEnvironment.writeFile("project/.claude/settings.json", """
                {"env": {"A": "pl4ntedInEnv"}, "enableAllProjectMcpServers": true, %s,
                 "permissions": {"allow": ["Bash(curl -H 'Authorization: Bearer pl4ntedInRule' *)"]}}""".formatted(HOOKS));
        testEnvironment.writeFile("home/.claude/settings.json", "{\"env\": {\"A\": \"pl4ntedShadowed\"}}");
        testEnvironment.writeFile(
                "project/.claude/settings.local.json", "{\"env\": {\"B\": \"pl4ntedInBrokenFile\",}}");
        testEnvironment.writeFile("project/.mcp.json", SERVERS);
        testEnvironment.writeFile("project/.claude-plugin/plugin.json", "{\"name\": \"tools\"}");
        testEnvironment.writeFile("project/hooks/hooks.json", "{" + HOOKS + "}");
    }

    private static void dispatchEventsWithSecrets(TestEnvironment testEnvironment, UserEnvironment environment) {
        List<Hook> hooks = List.of(
                Hook.on(PreToolUse.class)
                        .tool(BashInput.class)
                        .rewrite(bash -> PreToolUse.rewrite(bash.withCommand(bash.command() + ";"))),
                Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.ask(bash.command())),
                Hook.on(UserPromptSubmit.class).decide(event -> {
                    throw new IllegalStateException(event.prompt());
                }));
        String head = "{\"session_id\":\"s\",\"cwd\":\"" + testEnvironment.getProject() + "\",\"hook_event_name\":";
        List<String> events = List.of(
                "\"PreToolUse\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"pl4ntedInCommand\"}}",
                "\"PreToolUse\",\"tool_name\":\"Bash\",\"tool_input\":{\"timeout\":\"pl4ntedInWrongType\"}}",
                "\"UserPromptSubmit\",\"prompt\":\"pl4ntedInPrompt\"}",
                "\"UserPromptSubmit\",\"prompt\":pl4ntedInNoJson}");
        try (Store store = Store.in(testEnvironment.getStateDirectory());
                Dispatcher dispatcher = new Dispatcher(hooks, store, DispatchOptions.of("guard"))) {
            for (String agent : List.of("claude", "codex")) {
                events.forEach(event -> dispatcher.dispatch(new DispatchRequest(
                        AgentProfile.named(agent), (head + event).getBytes(StandardCharsets.UTF_8), environment)));
            }
        }
    }

    /** Crawls the console, except the links that reveal secrets, and returns the bodies by path. */
    private Map<String, String> crawlPages() throws IOException {
        Map<String, String> pages = new TreeMap<>();
        List<String> paths = new ArrayList<>(List.of("", "/activity"));
        for (int i = 0; i < paths.size() && i < 150; i++) {
            Connection.Response response =
                    console.createRequest(paths.get(i)).execute().readFully();
            pages.put(paths.get(i), response.body());
            response.parse().select("a[href^=/]").eachAttr("href").stream()
                    .map(link -> link.replaceFirst("#.*", ""))
                    .filter(link -> !link.contains("reveal") && !link.matches("/activity\\?.*&.*"))
                    .distinct()
                    .filter(link -> !paths.contains(link))
                    .forEachOrdered(paths::add);
        }
        return pages;
    }
}
