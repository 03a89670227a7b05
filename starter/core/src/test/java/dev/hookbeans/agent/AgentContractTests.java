package dev.hookbeans.agent;

import static dev.hookbeans.agent.AgentTestSupport.dispatchAs;
import static dev.hookbeans.agent.AgentTestSupport.dispatchPayload;
import static dev.hookbeans.agent.AgentTestSupport.parseJson;
import static dev.hookbeans.agent.AgentTestSupport.readCapturedPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.agent.internal.CapabilityTable;
import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PostToolUseFailure;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.event.UnknownEvent;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.AgentInput;
import dev.hookbeans.event.tool.AgentResponse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.EditInput;
import dev.hookbeans.event.tool.EditResponse;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.event.tool.GlobInput;
import dev.hookbeans.event.tool.GlobResponse;
import dev.hookbeans.event.tool.GrepInput;
import dev.hookbeans.event.tool.GrepResponse;
import dev.hookbeans.event.tool.McpInput;
import dev.hookbeans.event.tool.McpResponse;
import dev.hookbeans.event.tool.ReadInput;
import dev.hookbeans.event.tool.ReadResponse;
import dev.hookbeans.event.tool.WriteInput;
import dev.hookbeans.event.tool.WriteResponse;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The contract of every agent adapter, checked against all captured payloads. */
class AgentContractTests {

    private static final Map<String, List<Class<?>>> TYPES = Map.of(
            "Bash", List.of(BashInput.class, BashResponse.class),
            "Read", List.of(ReadInput.class, ReadResponse.class),
            "Write", List.of(WriteInput.class, WriteResponse.class),
            "Edit", List.of(EditInput.class, EditResponse.class),
            "Glob", List.of(GlobInput.class, GlobResponse.class),
            "Grep", List.of(GrepInput.class, GrepResponse.class),
            "Agent", List.of(AgentInput.class, AgentResponse.class),
            "mcp__notes__add_note", List.of(McpInput.class, McpResponse.class));

    /** The expected tool name, by a regular expression for the file name's suffix. */
    private static final Map<String, String> TOOLS = Map.of(
            "shell|code-mode|in-subagent|camel", "Bash",
            "read|Failure-camel", "Read",
            "write|patch-add|patch-from-shell|Request-edit", "Write",
            "edit|patch-update", "Edit",
            "glob", "Glob",
            "grep", "Grep",
            "agent", "Agent",
            "mcp", "mcp__notes__add_note");

    /** Redundant payloads, which decode to no event. */
    private static final Set<String> REDUNDANT_PAYLOADS = Set.of(
            "copilot/Stop-in-subagent.json",
            "gemini/PreCompress.json",
            "pi/agent_end.json",
            "pi/before_agent_start.json",
            "qwen/UserPromptSubmit-after-tool.json");

    /** The observed or documented denial response of each agent that differs from Claude Code. */
    private static final Map<String, String> DENIALS = Map.of(
            "cursor", "{'permission':'deny','user_message':'No','agent_message':'No'}",
            "gemini", "{'decision':'deny','reason':'No'}",
            "hermes", "{'decision':'block','reason':'No'}");

    static List<String> agents() {
        return AgentAdapter.all().stream().map(AgentAdapter::name).toList();
    }

    static List<String> payloads() {
        List<String> files = Stream.of("codex", "copilot", "droid", "gemini", "pi", "qwen")
                .flatMap(agent ->
                        RepositoryFiles.listPayloads(agent).stream().map(file -> agent + "/" + file.getFileName()))
                .toList();
        assertThat(files).hasSize(142);
        return files;
    }

    @ParameterizedTest
    @MethodSource("payloads")
    void decodesCapturedPayloadToClaudeCodeSchema(String file) {
        String agent = file.substring(0, file.indexOf('/'));
        ObjectNode payload = readCapturedPayload(file);

        Outcome dispatchResult =
                dispatchPayload(agent, payload, Hook.on(PreToolUse.class).decide(call -> PreToolUse.deny("No")));

        assertThat(AgentAdapter.detectSender(payload).name()).isEqualTo(agent);
        assertThat(dispatchResult.failure()).isEmpty();
        assertThat(dispatchResult.calls()).hasSize(REDUNDANT_PAYLOADS.contains(file) ? 0 : 1);
        assertThat(parseStdout(dispatchResult))
                .isEqualTo(dispatchResult.event().equals("PreToolUse") ? getExpectedDenial(agent) : parseJson("{}"));
        for (HookCall call : dispatchResult.calls()) {
            HookEvent event = call.event();
            assertThat(event).isNotInstanceOf(UnknownEvent.class);
            assertThat(AgentAdapter.named(agent).getEvents()).contains(event.eventName());
            assertThat(event.raw()).isEqualTo(payload);
            assertThat(event.cwd()).isEqualTo(Path.of("/home/dev/project"));
            // Codex does not say that a command failed.
            assertThat(event instanceof PostToolUseFailure)
                    .isEqualTo(file.matches(".*(-failed|Failure).*") && !agent.equals("codex"));
            if (event instanceof ToolEvent tool) {
                assertToolCall(file, tool, call);
            } else if (event instanceof UserPromptSubmit prompt) {
                assertThat(prompt.prompt()).isIn("Do the task.", "Run the tests first.");
            } else if (event instanceof SessionStart start) {
                assertThat(start.source()).isEqualTo("startup");
            } else if (event instanceof Stop stop) {
                assertThat(stop.stopHookActive()).isEqualTo(file.contains("-active"));
            }
        }
    }

    private static void assertToolCall(String file, ToolEvent event, HookCall call) {
        String expected = TOOLS.entrySet().stream()
                .flatMap(tool -> Pattern.compile("(" + tool.getKey() + ")(-failed)?\\.json")
                        .matcher(file)
                        .results()
                        .map(found -> Map.entry(found.start(), tool.getValue())))
                .min(Map.Entry.comparingByKey())
                .orElseThrow()
                .getValue();
        assertThat(event.toolName()).isEqualTo(expected);
        Object input = call.tool(TYPES.get(expected).get(0));
        Path notes = Path.of("/home/dev/project/notes.txt");
        if (expected.equals("Write")) {
            assertThat(input).isEqualTo(new WriteInput(notes, "hello\n"));
        } else if (expected.equals("Edit")) {
            assertThat(input).isEqualTo(new EditInput(notes, "hello", "goodbye", false));
        } else if (input instanceof ReadInput read) {
            assertThat(read.filePath().getParent()).isEqualTo(notes.getParent());
        }
        Object response =
                event instanceof PostToolUse ? call.tool(TYPES.get(expected).get(1)) : null;
        if (response instanceof BashResponse bash && !file.contains("failed")) {
            assertThat(bash.stdout().strip()).isEqualTo("hello");
        } else if (response instanceof ReadResponse read) {
            assertThat(read.file().content()).isEqualTo("hello\n");
        } else if (response instanceof McpResponse mcp) {
            assertThat(mcp.text()).isEqualTo("saved");
        }
    }

    @Test
    void detectsEveryClaudeCodePayload() {
        assertThat(RepositoryFiles.listPayloads("claude"))
                .allSatisfy(file -> assertThat(
                                AgentAdapter.detectSender(readCapturedPayload("claude/" + file.getFileName()))
                                        .name())
                        .isEqualTo("claude"));
    }

    @ParameterizedTest
    @MethodSource("agents")
    void nativePayloadRoundTrips(String name) {
        AgentAdapter agent = AgentAdapter.named(name.toUpperCase(Locale.ROOT));
        for (Path file : RepositoryFiles.listPayloads("claude")) {
            ObjectNode claudeEvent = readCapturedPayload("claude/" + file.getFileName());
            String event = claudeEvent.path("hook_event_name").asString();
            if (!agent.supportsEvent(event)) {
                assertThatThrownBy(() -> agent.toNativePayload(claudeEvent)).hasMessageContaining(event);
                continue;
            }
            // Through Claude Code's entry, so that the sender has to be detected.
            Outcome dispatchResult = dispatchPayload("claude", agent.toNativePayload(claudeEvent));

            assertThat(dispatchResult.failure()).as("%s", file).isEmpty();
            assertThat(dispatchResult.agent()).as("%s", file).isSameAs(agent);
            assertThat(dispatchResult.call().event().eventName()).as("%s", file).isEqualTo(event);
            JsonNode read = dispatchResult.call().event().envelope().json();
            for (String field : List.of(
                    "/session_id",
                    "/prompt",
                    "/tool_input/command",
                    "/tool_input/file_path",
                    "/tool_input/new_string",
                    "/tool_response/stdout")) {
                assertThat(read.at(field)).as("%s %s", file, field).isEqualTo(claudeEvent.at(field));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("agents")
    void encodesDenialAndPassInNativeFormat(String agent) {
        Hook deny = Hook.on(PreToolUse.class).tool(FileChangeInput.class).decide(change -> PreToolUse.deny("No"));

        assertThat(parseStdout(dispatchAs(agent, "PreToolUse-Write", deny))).isEqualTo(getExpectedDenial(agent));
        assertThat(parseStdout(dispatchAs(agent, "PreToolUse-Edit", deny))).isEqualTo(getExpectedDenial(agent));
        assertThat(dispatchAs(agent, "PreToolUse-Bash", deny).response()).isEqualTo(HookCommandOutput.of("{}"));
    }

    @ParameterizedTest
    @MethodSource("agents")
    void convertsUnsupportedAnswerToDenialWithNote(String name) {
        AgentAdapter agent = AgentAdapter.named(name);
        Map<Capability, Hook> hooks = Map.of(
                Capability.ASK, Hook.on(PreToolUse.class).decide(call -> PreToolUse.ask("changed")),
                Capability.DEFER, Hook.on(PreToolUse.class).decide(call -> PreToolUse.defer()),
                Capability.REWRITE_INPUT,
                        Hook.on(PreToolUse.class).rewrite(call -> PreToolUse.rewrite(Map.of("command", "changed"))));

        hooks.forEach((needed, hook) -> {
            Outcome dispatchResult = dispatchAs(name, "PreToolUse-Bash", hook);

            assertThat(dispatchResult.answer().verdict() == DecisionType.DENY)
                    .as("%s", needed)
                    .isEqualTo(!agent.supports(needed));
            assertThat(dispatchResult.notes().isEmpty()).as("%s", needed).isEqualTo(agent.supports(needed));
            assertThat(dispatchResult.response().stdout()).contains(needed == Capability.DEFER ? "defer" : "changed");
        });
    }

    @ParameterizedTest
    @MethodSource("agents")
    void deniesTruncatedPayloadInNativeFormat(String name) {
        String payload = AgentAdapter.named(name)
                .toNativePayload(DispatchTestSupport.createBashPayload("ls"))
                .toString();

        Outcome dispatchResult = dispatchPayload(
                name,
                payload.substring(0, payload.length() - 5),
                Hook.on(PreToolUse.class).decide(call -> PreToolUse.pass()));

        assertThat(dispatchResult.response().stdout()).contains("cut off");
        assertThat(parseStdout(dispatchResult).propertyNames())
                .isEqualTo(getExpectedDenial(name).propertyNames());
    }

    @Test
    void documentedTablesMatchAdapters() throws IOException {
        String page = Files.readString(RepositoryFiles.resolveFile("src/docs/agents.md"));

        assertThat(page)
                .contains(
                        CapabilityTable.ofCapabilities().toMarkdown(),
                        CapabilityTable.ofEvents().toMarkdown());
    }

    private static JsonNode getExpectedDenial(String agent) {
        return parseJson(DENIALS.getOrDefault(
                agent,
                "{'hookSpecificOutput':{'hookEventName':'%s','permissionDecision':'deny','permissionDecisionReason':'No'}}"
                        .formatted(agent.equals("pi") ? "tool_call" : "PreToolUse")));
    }
}
