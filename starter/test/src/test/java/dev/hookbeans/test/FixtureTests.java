package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.EditInput;
import dev.hookbeans.event.tool.EditResponse;
import dev.hookbeans.event.tool.Hunk;
import dev.hookbeans.event.tool.McpResponse;
import dev.hookbeans.event.tool.ReadResponse;
import dev.hookbeans.event.tool.WriteResponse;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FixtureTests {

    /** The call behind each captured tool payload, by the name in its file. */
    private static final Map<String, Function<ToolCallSpec, HookRequest>> TOOLS = Map.ofEntries(
            Map.entry("Bash", tools -> tools.bash("ls")),
            Map.entry("Monitor", tools -> tools.monitor("tail -f app.log")),
            Map.entry("Read", tools -> tools.read("a.txt")),
            Map.entry("Write", tools -> tools.write("a.txt", "one")),
            Map.entry("Edit", tools -> tools.edit("a.txt", "one", "two")),
            Map.entry("NotebookEdit", tools -> tools.notebookEdit("a.ipynb", "print(2)")),
            Map.entry("Glob", tools -> tools.glob("*.java")),
            Map.entry("Grep", tools -> tools.grep("class")),
            Map.entry("WebFetch", tools -> tools.webFetch("https://example.com")),
            Map.entry("WebSearch", tools -> tools.webSearch("spring")),
            Map.entry("Agent", tools -> tools.agent("List the sources")),
            Map.entry("Skill", tools -> tools.skill("tidy")),
            Map.entry("AskUserQuestion", tools -> tools.askUserQuestion("Which?", "This", "That")),
            Map.entry("ExitPlanMode", tools -> tools.exitPlanMode("Do it")),
            Map.entry("mcp", tools -> tools.mcp("demo", "echo", Map.of("text", "hello"))));

    @AutoClose
    final HookTester hooks = HookTester.of();

    static List<EventType> events() {
        assertThat(EventType.known()).hasSize(35);
        return EventType.known();
    }

    static Stream<String> tools() {
        return TOOLS.keySet().stream();
    }

    /** One for each event and tool. The others are variants, such as a command in the background. */
    static List<Path> plainCaptures() {
        List<Path> plain = RepositoryFiles.listPayloads("claude").stream()
                .filter(file -> splitFileName(file).length == 1
                        || (splitFileName(file).length == 2 && TOOLS.containsKey(splitFileName(file)[1])))
                .toList();
        assertThat(plain.stream().map(file -> splitFileName(file)[0]).distinct())
                .hasSize(34); // TeammateIdle has none.
        return plain;
    }

    @ParameterizedTest
    @MethodSource("events")
    void everyEventHasAFixtureThatDecodes(EventType event) throws Exception {
        HookResult result = createFixture(event.name(), "Bash").send();

        assertThat(result.outcome().inputError()).isNull();
        assertThat(result.outcome().call().event()).isInstanceOf(event.eventClass());
    }

    @ParameterizedTest
    @MethodSource("plainCaptures")
    void fixtureHasTheFieldsOfItsCapturedPayload(Path capture) throws Exception {
        String[] name = splitFileName(capture);
        JsonNode real = EventCodec.getMapper().readTree(capture);
        ObjectNode fixture = (ObjectNode) parsePayload(createFixture(name[0], name[name.length - 1]));
        if (!real.has("session_root_dir")) { // Captured from a client that predates these fields.
            fixture.remove(List.of("session_root_dir", "model", "context_window"));
        }

        assertThat(fixture.propertyNames()).containsExactlyInAnyOrderElementsOf(real.propertyNames());
        assertThat(listFieldTypes("", fixture))
                .containsAll(listFieldTypes("", real).stream()
                        // Suggestions depend on the call, and may be none.
                        .filter(field -> !field.startsWith("/permission_suggestions/"))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("tools")
    void everyTypedToolHasAFixtureThatBinds(String tool) throws Exception {
        String type = "dev.hookbeans.event.tool." + StringUtils.capitalize(tool);
        HookCall call =
                TOOLS.get(tool).apply(hooks.postToolUse()).send().outcome().call();

        assertThat(call.tool(Class.forName(type + "Input"))).isNotNull();
        assertThat(call.tool(Class.forName(type + "Response"))).isNotNull();
    }

    @Test
    void overridesFieldsOnCopy() {
        HookRequest plain = hooks.preToolUse().bash("ls");
        JsonNode changed = parsePayload(plain.with("permission_mode", "plan")
                .with("/effort/level", "high")
                .withInput("timeout", 5000)
                .inSubagent("Explore")
                .without("/tool_input/description"));

        assertThat(changed.path("permission_mode").asString()).isEqualTo("plan");
        assertThat(changed.at("/effort/level").asString()).isEqualTo("high");
        assertThat(changed.path("agent_type").asString()).isEqualTo("Explore");
        assertThat(changed.path("tool_input")).hasToString("{\"command\":\"ls\",\"timeout\":5000}");
        assertThat(parsePayload(plain).path("permission_mode").asString()).isEqualTo("default");
    }

    @Test
    void rejectsInapplicableChanges() {
        assertThatThrownBy(() -> hooks.stop().without("promt_id")).hasMessageContaining("no field promt_id");
        assertThatThrownBy(() -> hooks.stop().withInput("command", "ls")).hasMessageContaining("no tool input");
        assertThatThrownBy(() -> hooks.preToolUse().bash("ls").withOutput("a"))
                .hasMessageContaining("Only PostToolUse");
    }

    @Test
    void responsesReflectProjectFiles() {
        hooks.project().write("a.txt", "one\ntwo\n");

        assertThat(sendAndBindResponse(hooks.postToolUse().read("a.txt"), ReadResponse.class)
                        .file()
                        .content())
                .isEqualTo("one\ntwo\n");
        assertThat(sendAndBindResponse(hooks.postToolUse().write("a.txt", "three\n"), WriteResponse.class))
                .returns("update", WriteResponse::type)
                .returns(hooks.project().resolve("a.txt"), WriteResponse::filePath);
        hooks.project().write("a.txt", "one\ntwo\n");
        assertThat(sendAndBindResponse(hooks.postToolUse().edit("a.txt", "two", "2"), EditResponse.class)
                        .structuredPatch())
                .containsExactly(new Hunk(1, 2, 1, 2, List.of(" one", "-two", "+2")));
    }

    @Test
    void withOutputSetsToolSpecificField() {
        assertThat(sendAndBindResponse(hooks.postToolUse().bash("ls").withOutput("a"), BashResponse.class)
                        .stdout())
                .isEqualTo("a");
        assertThat(sendAndBindResponse(
                                hooks.postToolUse().mcp("a", "b", Map.of()).withOutput("a"), McpResponse.class)
                        .text())
                .isEqualTo("a");
        assertThat(parsePayload(hooks.postToolUseFailure().bash("ls").withOutput("a"))
                        .path("error")
                        .asString())
                .isEqualTo("a");
    }

    @Test
    void relocatesCapturedPayloadToSandboxAndSession() {
        HookCall call = hooks.captured(RepositoryFiles.resolveFile("src/rig/payloads/claude/PreToolUse-Edit.json"))
                .withInput("new_string", "changed")
                .send()
                .outcome()
                .call();

        assertThat(call.tool(EditInput.class))
                .isEqualTo(new EditInput(hooks.project().resolve("README.md"), "hello", "changed", false));
        assertThat(call.event().cwd()).isEqualTo(hooks.project().root());
        assertThat(call.event().transcriptPath().orElseThrow())
                .startsWithRaw(hooks.home().root());
        assertThat(call.event().sessionId())
                .isEqualTo(parsePayload(hooks.stop()).path("session_id").asString());
    }

    /** Creates a request by calling the public fixture method for {@code event}. */
    private HookRequest createFixture(String event, String tool) throws ReflectiveOperationException {
        Method method = Stream.of(EventFixtures.class.getMethods())
                .filter(candidate -> candidate.getName().equals(StringUtils.uncapitalize(event)))
                .findFirst()
                .orElseThrow();
        Object fixture = method.invoke(
                hooks, Collections.nCopies(method.getParameterCount(), "text").toArray());
        return fixture instanceof ToolCallSpec calls
                ? TOOLS.getOrDefault(tool, TOOLS.get("Bash")).apply(calls)
                : (HookRequest) fixture;
    }

    /** Every field at any depth with its JSON type; a list counts as its last element. */
    private static List<String> listFieldTypes(String pointer, JsonNode json) {
        List<String> fields = new ArrayList<>(List.of(pointer + " " + json.getNodeType()));
        json.forEachEntry((name, value) -> fields.addAll(listFieldTypes(pointer + "/" + name, value)));
        if (json.isArray() && json.path(0).isObject()) {
            fields.addAll(listFieldTypes(pointer + "/*", json.get(json.size() - 1)));
        }
        return fields;
    }

    private static String[] splitFileName(Path capture) {
        return capture.getFileName().toString().replace(".json", "").split("-", -1);
    }

    private static JsonNode parsePayload(HookRequest request) {
        return EventCodec.getMapper().readTree(request.json());
    }

    private static <T> T sendAndBindResponse(HookRequest request, Class<T> type) {
        return request.send().outcome().call().tool(type);
    }
}
