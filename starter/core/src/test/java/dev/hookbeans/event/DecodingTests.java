package dev.hookbeans.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.AskUserQuestionInput;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.EditResponse;
import dev.hookbeans.event.tool.GrepInput;
import dev.hookbeans.event.tool.McpInput;
import dev.hookbeans.event.tool.McpResponse;
import dev.hookbeans.event.tool.WriteInput;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** Binding of payloads to event records and typed tool records. */
class DecodingTests {

    private static final Set<String> COMMON = Set.of(
            "session_id",
            "transcript_path",
            "cwd",
            "hook_event_name",
            "prompt_id",
            "permission_mode",
            "effort",
            "session_root_dir",
            "model",
            "context_window",
            "agent_id",
            "agent_type");
    private static final Set<String> UNTYPED_TOOLS = Set.of("TaskCreate", "TaskUpdate", "EnterWorktree");

    static List<Path> captured() {
        return RepositoryFiles.listPayloads("claude");
    }

    @ParameterizedTest
    @MethodSource("captured")
    void bindsEveryFieldOfCapturedPayload(Path file) throws Exception {
        HookEvent event = decode(Files.readString(file));

        assertThat(event.getClass().getSimpleName())
                .isEqualTo(file.getFileName().toString().replaceFirst("[-.].*", ""));
        for (String field : event.raw().propertyNames()) {
            if (!COMMON.contains(field)) {
                RecordComponent component = Arrays.stream(event.getClass().getRecordComponents())
                        .filter(candidate ->
                                List.of(field, "is_" + field).contains(EventCodec.toSnakeCase(candidate.getName())))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("No component for " + field));
                Object value = component.getAccessor().invoke(event);
                assertThat(value).as(field).isNotNull();
                if (event.raw().get(field).isString() || event.raw().get(field).isBoolean()) {
                    assertThat(EventCodec.toTree(value))
                            .as(field)
                            .isEqualTo(event.raw().get(field));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("captured")
    void typedToolsRoundTrip(Path file) throws Exception {
        HookEvent event = decode(Files.readString(file));
        if (event instanceof ToolEvent call && !UNTYPED_TOOLS.contains(call.toolName())) {
            String type = "dev.hookbeans.event.tool." + (call.toolName().startsWith("mcp__") ? "Mcp" : call.toolName());
            assertThat(ToolPayloadPatcher.patchInput(call, call.input(Class.forName(type + "Input"))))
                    .isEqualTo(call.toolInput());
            if (call instanceof PostToolUse postToolUse) {
                assertThat(ToolPayloadPatcher.patchOutput(
                                postToolUse, postToolUse.response(Class.forName(type + "Response"))))
                        .isEqualTo(postToolUse.toolResponse());
            }
        } else {
            assertThat(event.cwd()).isAbsolute();
        }
    }

    @Test
    void defines35Events() {
        assertThat(EventType.known()).hasSize(35);
    }

    @Test
    void readsSessionRootModelAndContextWindow() throws IOException {
        PostToolUse event = readCapturedEvent("PostToolUse-Monitor");

        assertThat(event.sessionRootDir()).contains(Path.of("/home/dev/project"));
        assertThat(event.modelId()).contains("claude-opus-5-6");
        assertThat(event.contextWindowSize()).hasValue(1_000_000);
        assertThat(readCapturedEvent("PostToolUse-Edit").contextWindowSize()).isEmpty();
    }

    @Test
    void bindsToolResponseValues() throws IOException {
        EditResponse edit = readCapturedEvent("PostToolUse-Edit").response(EditResponse.class);

        assertThat(edit.originalFile()).isEqualTo("# Demo\nhello\n");
        assertThat(edit.structuredPatch().get(0).lines()).contains("+goodbye");
        assertThat(readCapturedEvent("PostToolUse-mcp")
                        .response(McpResponse.class)
                        .text())
                .isEqualTo("echo: hello");
        assertThat(readCapturedEvent("PostToolUse-mcp-structured")
                        .response(McpResponse.class)
                        .text())
                .isEqualTo("{\"length\":5}");
        assertThat(readCapturedEvent("PostToolUse-mcp").input(McpInput.class).server())
                .isEqualTo("my-demo");
    }

    @Test
    void preservesUnknownEventsAndFields() {
        HookEvent unknown = decode("""
                {"session_id":"s","cwd":"/","hook_event_name":"FutureEvent","why":"esc","envelope":1}""");
        SessionStart start = (SessionStart) decode("""
                {"session_id":"s","cwd":"/","hook_event_name":"SessionStart","source":"teleport","new":[1]}""");

        assertThat(unknown).isInstanceOf(UnknownEvent.class);
        assertThat(unknown.eventName()).isEqualTo("FutureEvent");
        assertThat(unknown.raw().path("why").asString()).isEqualTo("esc");
        assertThat(start.source()).isEqualTo("teleport");
        assertThat(start.raw().has("new")).isTrue();
    }

    record Issue(String issueKey, int storyPoints) {}

    @Test
    void customRecordSupportsCamelAndSnakeCase() {
        ToolEvent snake = createToolEvent("{\"issue_key\":\"A-1\",\"story_points\":3,\"other\":true}");
        ToolEvent camel = createToolEvent("{\"issueKey\":\"A-1\",\"storyPoints\":3}");

        assertThat(snake.input(Issue.class)).isEqualTo(new Issue("A-1", 3)).isEqualTo(camel.input(Issue.class));
        assertThat(ToolPayloadPatcher.patchInput(snake, new Issue("B-2", 3)))
                .hasToString("{\"issue_key\":\"B-2\",\"story_points\":3,\"other\":true}");
    }

    @Test
    void normalizesPathContainingColon() {
        assertThat(createToolEvent("{\"file_path\":\"/a/b/../c: d.txt\",\"content\":\"\"}")
                        .input(WriteInput.class)
                        .filePath())
                .isEqualTo(Path.of("/a/c: d.txt"));
    }

    @Test
    void bindsGrepIgnoreCaseFlag() {
        assertThat(createToolEvent("{\"pattern\":\"x\",\"-i\":true}")
                        .input(GrepInput.class)
                        .ignoreCase())
                .isTrue();
    }

    @Test
    void bindsQuestionsWithoutAnswers() {
        assertThat(createToolEvent("{\"questions\":[{\"question\":\"Which?\",\"multiSelect\":true}]}")
                        .input(AskUserQuestionInput.class))
                .satisfies(ask -> assertThat(ask.answers()).isEmpty())
                .satisfies(
                        ask -> assertThat(ask.questions().get(0).multiSelect()).isTrue());
    }

    @Test
    void typeErrorNamesFieldWithoutItsValue() {
        assertThatExceptionOfType(HookException.class)
                .isThrownBy(() -> createToolEvent("{\"command\":[\"secret\"]}").input(BashInput.class))
                .withMessage("the input's field tool_input.command cannot be bound to BashInput");
    }

    private static ToolEvent createToolEvent(String input) {
        return (ToolEvent) decode("""
                {"session_id":"s","cwd":"/","hook_event_name":"PreToolUse","tool_name":"T","tool_input":%s}""".formatted(input));
    }

    private static PostToolUse readCapturedEvent(String name) throws IOException {
        return (PostToolUse)
                decode(Files.readString(RepositoryFiles.resolveFile("src/rig/payloads/claude/" + name + ".json")));
    }

    private static HookEvent decode(String payload) {
        ObjectNode json = EventCodec.parse(payload.getBytes(StandardCharsets.UTF_8));
        return new EventMetadata("claude", json, json).toEvent();
    }
}
