package dev.hookbeans.agent;

import static dev.hookbeans.agent.AgentTestSupport.dispatchAs;
import static dev.hookbeans.agent.AgentTestSupport.dispatchPayload;
import static dev.hookbeans.agent.AgentTestSupport.parseJson;
import static dev.hookbeans.agent.AgentTestSupport.readCapturedPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.PermissionRequest;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionEnd;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.EditInput;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.event.tool.McpInput;
import dev.hookbeans.event.tool.WriteInput;
import dev.hookbeans.store.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** Irregular conversions, and the documented formats of Cursor and Hermes, which have no captured payloads. */
class TranslationTests {

    private static final String CURSOR =
            "{'conversation_id':'c','generation_id':'g','cursor_version':'2.4','cwd':'','workspace_roots':['/work'],";
    private static final String HERMES = "{'session_id':'s','cwd':'/work','profile':'default',";

    private static final Hook MOVE = Hook.on(PreToolUse.class)
            .matcher("Write|Edit")
            .rewrite(call -> PreToolUse.rewrite(Map.of("file_path", "/new")));

    @ParameterizedTest
    @CsvSource({"codex,apply_patch", "droid,ApplyPatch", "copilot,apply_patch"})
    void deniesPatchWithUnknownInputSchema(String agent, String tool) {
        Hook guard = Hook.on(PreToolUse.class).tool(WriteInput.class).decide(write -> PreToolUse.pass());
        ObjectNode payload = parseJson("{'hook_event_name':'PreToolUse','session_id':'s','cwd':'/work','tool_name':'"
                + tool + "','tool_input':{'text':'*** Add File: .env'}}");

        assertThat(dispatchPayload(agent, payload, guard).answer().verdict()).isEqualTo(DecisionType.DENY);
    }

    @ParameterizedTest
    @CsvSource({"claude,C:\\shop\\src\\..\\.env", "gemini,C:\\shop\\.env", "pi,src\\..\\.env", "codex,.env"})
    void parsesWindowsPathOnAnySystem(String agent, String path) {
        ObjectNode write = parseJson("{'hook_event_name':'PreToolUse','session_id':'s','tool_name':'Write'}")
                .put("cwd", "C:\\shop");
        write.putObject("tool_input").put("file_path", path).put("content", "x");

        Outcome dispatchResult =
                dispatchPayload(agent, AgentAdapter.named(agent).toNativePayload(write));

        assertThat(dispatchResult.call().tool(WriteInput.class).filePath()).isEqualTo(Path.of("C:/shop/.env"));
        assertThat(dispatchResult.call().event().cwd()).isEqualTo(Path.of("C:/shop"));
    }

    @Test
    void createsEventForEachPatchChange() {
        Outcome dispatchResult = dispatchPayload("codex", createPatchPayload("""
                *** Add File: docs/../a.txt
                +one
                +*** Delete File: not-a-header
                *** Delete File: /etc/b
                *** Update File: c.txt
                *** Move to: ../d.txt
                @@ class C
                 kept
                -old
                +new
                @@
                +more
                *** End of File
                """.replace("\n", "\r\n")));

        assertThat(dispatchResult.calls().stream().map(call -> call.tool(FileChangeInput.class)))
                .map(change -> change.filePath() + (change.deleted() ? " deleted" : " " + change.newText()))
                .containsExactly(
                        "/home/dev/project/a.txt one\n*** Delete File: not-a-header\n",
                        "/etc/b deleted",
                        "/home/dev/project/c.txt kept\nnew",
                        "/home/dev/project/c.txt more",
                        "/home/dev/project/c.txt deleted",
                        "/home/dev/d.txt kept\nnew\nmore\n");
    }

    @Test
    void partiallyAllowedPatchPassesWithDeduplicatedContext() {
        Hook allowFirst = Hook.on(PreToolUse.class)
                .tool(WriteInput.class)
                .decide(write ->
                        (write.filePath().endsWith("a") ? PreToolUse.allow() : PreToolUse.pass()).withContext("Note"));
        ObjectNode payload = readCapturedPayload("copilot/PreToolUse-patch-add.json")
                .put("tool_input", "*** Add File: a\n+1\n*** Add File: b\n+2");

        assertThat(parseStdout(dispatchPayload("copilot", payload, allowFirst)))
                .isEqualTo(parseJson("{'additionalContext':'Note'}"));
    }

    @Test
    void deniesPatchWithoutFile() {
        Hook guard = Hook.on(PreToolUse.class).kind(EventKind.BEFORE_EDIT).decide(call -> PreToolUse.pass());

        assertThat(dispatchPayload("codex", createPatchPayload("nonsense\n"), guard)
                        .answer()
                        .reason())
                .contains("names no file");
    }

    @Test
    void deniesPatchWithTooManyChanges() {
        Hook guard = Hook.on(PreToolUse.class).kind(EventKind.BEFORE_EDIT).decide(call -> PreToolUse.pass());

        assertThat(dispatchPayload(
                                "codex",
                                createPatchPayload("*** Delete File: a\n".repeat(Limits.CHANGES_PER_CALL + 1)),
                                guard)
                        .answer()
                        .reason())
                .contains("more than 5000 changes");
    }

    @Test
    void deniesPatchWhenGuardTimesOut() {
        Hook hanging = Hook.on(PreToolUse.class).decide(call -> {
            Thread.sleep(Long.MAX_VALUE);
            return PreToolUse.pass();
        });
        byte[] largePayload = createPatchPayload("*** Delete File: a\n".repeat(Limits.CHANGES_PER_CALL))
                .toString()
                .getBytes(StandardCharsets.UTF_8);

        try (Store store = Store.inMemory();
                Dispatcher dispatcher = new Dispatcher(
                        List.of(hanging), store, new DispatchOptions("test", Duration.ofMillis(50), 3, ""))) {
            Answer answer = dispatcher
                    .dispatch(new DispatchRequest(
                            AgentAdapter.named("codex"), largePayload, AgentTestSupport.ENVIRONMENT))
                    .answer();
            assertThat(answer.reason()).contains("ran out of time").hasSizeLessThan(1000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apply_patch <<'EOF'~*** Begin Patch~*** Delete File: a~*** End Patch~EOF~                          | 0
            apply_patch <<EOF~*** Begin Patch~*** Add File: a~+$(rm x)~*** End Patch~EOF                       | 1
            apply_patch <<'EOF'~*** Begin Patch~*** End Patch~EOF~rm x~cat <<'EOF'~*** End Patch~EOF           | 1
            rm x; apply_patch <<'EOF'~*** Begin Patch~*** Delete File: a~*** End Patch~EOF                     | 1
            """)
    void skipsShellEventOnlyForPatchOnlyCommand(String command, int events) {
        ObjectNode payload = readCapturedPayload("codex/PreToolUse-shell.json");
        payload.withObject("/tool_input").put("command", command.replace('~', '\n'));

        assertThat(dispatchPayload("codex", payload).calls()).hasSize(events);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            copilot/PreToolUse-edit.json    | /hookSpecificOutput/updatedInput | {'path':'/new','old_str':'hello','new_str':'goodbye'}
            droid/PreToolUse-edit.json      | /hookSpecificOutput/updatedInput | {'file_path':'/new','old_str':'hello','new_str':'goodbye'}
            gemini/BeforeTool-write.json    | /hookSpecificOutput/tool_input   | {'file_path':'/new','content':'hello\\n'}
            pi/tool_call-edit.json          | /hookSpecificOutput/updatedInput | {'path':'/new','edits':[{'oldText':'hello','newText':'goodbye'}]}
            codex/PreToolUse-patch-add.json | /hookSpecificOutput/updatedInput | {'command':'*** Begin Patch\\n*** Add File: /new\\n+hello\\n*** End Patch\\n'}
            """)
    void encodesRewriteWithNativeFieldNames(String file, String pointer, String input) {
        assertThat(parseStdout(dispatchPayload("claude", readCapturedPayload(file), MOVE))
                        .at(pointer))
                .isEqualTo(parseJson(input));
    }

    @Test
    void describesUnsupportedRewriteInDenialReason() {
        assertThat(dispatchPayload("codex", readCapturedPayload("codex/PreToolUse-patch-update.json"), MOVE)
                        .answer()
                        .reason())
                .endsWith("for /home/dev/project/notes.txt with {\"file_path\":\"/new\"}");
    }

    @Test
    void ignoresRewriteThatChangesNothing() {
        Hook identityRewrite = Hook.on(PreToolUse.class).tool(BashInput.class).rewrite(PreToolUse::rewrite);
        assertThat(dispatchAs("qwen", "PreToolUse-Bash", identityRewrite).answer())
                .isEqualTo(Answer.PASS);
    }

    @Test
    void convertsTimeoutBetweenSecondsAndMilliseconds() {
        Hook extendTimeout = Hook.on(PreToolUse.class)
                .tool(BashInput.class)
                .rewrite(bash -> PreToolUse.rewrite(bash.withTimeout(bash.timeout() + 30_000)));
        ObjectNode payload = readCapturedPayload("pi/tool_call-shell.json");
        payload.withObject("/input").put("timeout", 30);

        assertThat(parseStdout(dispatchPayload("pi", payload, extendTimeout))
                        .at("/hookSpecificOutput/updatedInput/timeout")
                        .asInt())
                .isEqualTo(60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"~/.env", "@../.env", "file:///home/dev/%2Eenv", "a/../../.env"})
    void resolvesPathAsPiDoes(String path) {
        ObjectNode payload = readCapturedPayload("pi/tool_call-write.json");
        payload.withObject("/input").put("path", path).put("file_path", "/decoy");

        assertThat(dispatchPayload("pi", payload).call().tool(WriteInput.class).filePath())
                .isEqualTo(Path.of("/home/dev/.env"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mcp__my-docs__find-page", "mcp__my__.*", "mcp__my-docs-find__page"})
    void matchesEverySplitOfCopilotMcpName(String matcher) {
        ObjectNode payload = readCapturedPayload("copilot/PreToolUse-mcp.json").put("tool_name", "my-docs-find-page");
        Hook guard = Hook.on(PreToolUse.class).matcher(matcher).decide(call -> PreToolUse.deny("No"));

        assertThat(dispatchPayload("copilot", payload, guard).answer().verdict())
                .isEqualTo(DecisionType.DENY);
    }

    @Test
    void omitsAndJournalsFieldsUnsupportedByCodex() {
        Hook hook = Hook.on(PreToolUse.class)
                .decide(call -> PreToolUse.deny("").suppressOutput().andStop("Enough"));
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = DispatchTestSupport.createDispatcher(store, hook)) {
            byte[] payload = readCapturedPayload("codex/PreToolUse-shell.json")
                    .toString()
                    .getBytes(StandardCharsets.UTF_8);

            Outcome dispatchResult = dispatcher.dispatch(
                    new DispatchRequest(DispatchTestSupport.CLAUDE, payload, AgentTestSupport.ENVIRONMENT));

            assertThat(parseStdout(dispatchResult).propertyNames()).containsExactly("hookSpecificOutput");
            assertThat(dispatchResult.answer().reason()).isNotBlank();
            await().untilAsserted(() -> assertThat(
                            store.journal().findLatest(Map.of(), 1).toString())
                    .contains("agent=codex", "Codex has no suppress output"));
        }
    }

    @Test
    void encodesPermissionDecisionPerAgent() {
        Hook deny = Hook.on(PermissionRequest.class).decide(request -> PermissionRequest.deny("No"));
        Hook change = Hook.on(PermissionRequest.class)
                .decide(request -> PermissionRequest.allowChanged(Map.of("command", "ls")));

        assertThat(parseStdout(
                        dispatchPayload("claude", readCapturedPayload("copilot/PermissionRequest-shell.json"), deny)))
                .isEqualTo(parseJson("{'behavior':'deny','message':'No'}"));
        assertThat(parseStdout(dispatchPayload(
                                "qwen", readCapturedPayload("qwen/PermissionRequest-shell.json"), change))
                        .at("/hookSpecificOutput/decision"))
                .isEqualTo(parseJson("{'behavior':'allow','updatedInput':{'command':'ls'}}"));
        assertThat(dispatchPayload("codex", readCapturedPayload("codex/PermissionRequest-shell.json"), change)
                        .answer()
                        .verdict())
                .isEqualTo(DecisionType.DENY);
    }

    @Test
    void supportsDocumentedCursorFormats() {
        Hook[] hooks = {
            Hook.on(PreToolUse.class)
                    .tool(BashInput.class)
                    .rewrite((bash, call) -> PreToolUse.rewrite(
                            bash.withCommand("ls " + call.event().cwd()))),
            Hook.on(PostToolUse.class).tool(BashResponse.class).decide(bash -> PostToolUse.block(bash.stdout())),
            Hook.on(PostToolUse.class).tool(McpInput.class).decide(mcp -> PostToolUse.replaceMcpOutput(mcp.tool())),
            Hook.on(UserPromptSubmit.class).decide(prompt -> UserPromptSubmit.block(prompt.prompt())),
            Hook.on(Stop.class).decide(stop -> Stop.addContext("Again: " + stop.stopHookActive()))
        };
        Map.of(
                        "'hook_event_name':'preToolUse','tool_name':'Shell','tool_input':{'command':'x','working_directory':'/w'}}",
                        "{'updated_input':{'command':'ls /work','working_directory':'/w'}}",
                        "'hook_event_name':'postToolUse','tool_name':'Shell','tool_input':{'command':'x'},'tool_output':'{\\'stdout\\':\\'out\\'}'}",
                        "{'additional_context':'out'}",
                        "'hook_event_name':'postToolUse','tool_name':'MCP:find','tool_input':{},'tool_output':'{}'}",
                        "{'updated_mcp_tool_output':{'content':[{'type':'text','text':'find'}]}}",
                        "'hook_event_name':'beforeSubmitPrompt','prompt':'p'}",
                        "{'continue':false,'user_message':'p'}",
                        "'hook_event_name':'stop','status':'completed','loop_count':2}",
                        "{'followup_message':'Again: true'}")
                .forEach(
                        (payload, answer) -> // Through Claude Code's entry, and with the BOM that Cursor sends on
                                // Windows.
                                assertThat(parseStdout(dispatchPayload(
                                                "claude", "\uFEFF" + parseJson(CURSOR + payload), hooks)))
                                        .isEqualTo(parseJson(answer)));
    }

    @Test
    void supportsDocumentedHermesFormats() {
        Hook[] hooks = {
            Hook.on(PreToolUse.class)
                    .tool(WriteInput.class)
                    .rewrite(write -> PreToolUse.rewrite(write.withContent("new"))),
            Hook.on(PreToolUse.class)
                    .tool(EditInput.class)
                    .decide(edit -> PreToolUse.deny(edit.filePath().toString())),
            Hook.on(UserPromptSubmit.class).addContext(prompt -> Context.of(prompt.prompt())),
            Hook.on(SessionEnd.class).decide(end -> SessionEnd.pass().withSystemMessage("Bye")),
            Hook.on(Stop.class).decide(stop -> Stop.block(stop.lastAssistantMessage()))
        };
        Map.of(
                        "'hook_event_name':'pre_tool_call','tool_name':'write_file','tool_input':{'path':'a','content':'x'},'extra':{}}",
                        "{'decision':'modify','tool_input':{'path':'/work/a','content':'new'}}",
                        "'hook_event_name':'pre_tool_call','tool_name':'patch','extra':{},"
                                + "'tool_input':{'mode':'patch','path':'decoy','patch':'*** Update File: b\\n-x\\n+y'}}",
                        "{'decision':'block','reason':'/work/b'}",
                        "'hook_event_name':'pre_llm_call','tool_name':null,'tool_input':null,'extra':{'user_message':'p'}}",
                        "{'context':'p'}",
                        "'hook_event_name':'pre_verify','extra':{'final_response':'Done','attempt':0}}",
                        "{'decision':'block','reason':'Done'}")
                .forEach((payload, answer) -> assertThat(
                                parseStdout(dispatchPayload("hermes", parseJson(HERMES + payload), hooks)))
                        .isEqualTo(parseJson(answer)));
        assertThat(dispatchPayload(
                                "hermes", parseJson(HERMES + "'hook_event_name':'on_session_end','extra':{}}"), hooks)
                        .parts())
                .isEmpty();
    }

    @Test
    void selectsMostSpecificEventKind() {
        assertThat(Stream.of(
                        "gemini/BeforeTool-shell.json",
                        "codex/PostToolUse-patch-add.json",
                        "droid/PreToolUse-mcp.json",
                        "qwen/PreToolUse-agent.json"))
                .map(file -> EventKind.of(dispatchPayload("claude", readCapturedPayload(file))
                                .call()
                                .event())
                        .orElseThrow())
                .containsExactly(
                        EventKind.BEFORE_SHELL, EventKind.AFTER_EDIT, EventKind.BEFORE_MCP, EventKind.BEFORE_TOOL);
    }

    @Test
    void rejectsKindOfAnotherEvent() {
        assertThatThrownBy(() -> Hook.on(Stop.class).kind(EventKind.BEFORE_SHELL))
                .hasMessageContaining("kind of PreToolUse");
    }

    private static ObjectNode createPatchPayload(String body) {
        ObjectNode payload = readCapturedPayload("codex/PreToolUse-patch-add.json");
        payload.withObject("/tool_input").put("command", "*** Begin Patch\n" + body + "*** End Patch\n");
        return payload;
    }
}
