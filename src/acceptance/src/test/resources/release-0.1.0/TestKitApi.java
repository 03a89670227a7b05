import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.test.*;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The test kit that the manual of release 0.1.0 shows. */
@ClaudeHookTest(value = HookApi.class, properties = "key=value")
@AutoConfigureHookTester
class TestKitApi {

    HookTester hooks = HookTester.of(new HookApi()).as("codex").newSession();

    List<HookRequest> createEvents() {
        return List.of(
                hooks.permissionRequest().bash("ls"),
                hooks.permissionDenied().bash("ls"),
                hooks.postToolUse().bash("ls"),
                hooks.postToolUseFailure().bash("ls"),
                hooks.postToolBatch(),
                hooks.userPromptSubmit("text"),
                hooks.userPromptExpansion("command", "arguments"),
                hooks.stop(),
                hooks.stopFailure(),
                hooks.subagentStart(),
                hooks.subagentStop(),
                hooks.sessionStart(),
                hooks.sessionEnd(),
                hooks.setup(),
                hooks.preCompact(),
                hooks.postCompact(),
                hooks.preModelSwitch(),
                hooks.postModelSwitch(),
                hooks.taskCreated(),
                hooks.taskCompleted(),
                hooks.teammateIdle(),
                hooks.elicitation(),
                hooks.elicitationResult(),
                hooks.configChange(),
                hooks.worktreeCreate(),
                hooks.worktreeRemove(),
                hooks.instructionsLoaded(),
                hooks.cwdChanged(),
                hooks.fileChanged("file"),
                hooks.directoryAdded(),
                hooks.notification(),
                hooks.messageDisplay(),
                hooks.event("Newer"),
                hooks.captured("{}"),
                hooks.captured(Path.of("event.json")));
    }

    List<HookRequest> createToolCalls() {
        var tools = hooks.preToolUse();
        return List.of(
                tools.read("file"),
                tools.write("file", "text"),
                tools.edit("file", "old", "new"),
                tools.notebookEdit("file", "text"),
                tools.glob("*"),
                tools.grep("text"),
                tools.webFetch("url"),
                tools.webSearch("text"),
                tools.agent("text"),
                tools.skill("name"),
                tools.askUserQuestion("question", "yes", "no"),
                tools.exitPlanMode("plan"),
                tools.mcp("server", "tool", Map.of()),
                tools.tool("Name", Map.of()));
    }

    void assertResults(HookRequest template) {
        HookRequest request =
                template.with("field", 1).without("field").withInput("field", 1).withOutput("text");
        String json = request.inSubagent("Explore").json();
        request.send().state(String.class);
        assertThat(hooks.send("text")).hasFailed(Kind.EMPTY_INPUT).isUntouched().wasHandledBy("Bean#method");
        assertThat(request)
                .isPassed()
                .isAllowed()
                .isDenied()
                .isAsked()
                .isDeferred()
                .isBlocked()
                .reason();
        assertThat(request)
                .hasNoContext()
                .isNotRewritten()
                .isRewrittenTo("command", "ls")
                .context();
        assertThat(request).hasField(Answer.Field.SESSION_TITLE, "title").systemMessage();
        assertThat(request).rewrittenInput(BashInput.class);
        assertThat(request).replacedOutput(BashResponse.class);
    }

    List<Object> runOneShot(HookRequest request) {
        OneShotResult run = hooks.runOneShot("");
        return List.of(run.error(), run.stdout(), run.exitCode(), request.runOneShot());
    }

    List<Object> createSandbox() {
        try (Sandbox sandbox = Sandbox.create()) {
            hooks.project().write("file", "text");
            return List.of(
                    sandbox.home(),
                    sandbox.project(),
                    sandbox.managed(),
                    sandbox.claudeProject(),
                    sandbox.environment());
        }
    }
}
