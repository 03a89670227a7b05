package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.PermissionRequest;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreSkillShellCommand;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.MonitorInput;
import dev.hookbeans.event.tool.PowerShellInput;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ShellCallRoutingTests {

    private static final String MONITOR = "PreToolUse-Monitor";
    private static final String SKILL = "PreSkillShellCommand";

    @ParameterizedTest
    @CsvSource({
        "PreToolUse-Monitor, Bash, Bash",
        "PreToolUse-Monitor, ^Bash$, Bash",
        "PreToolUse-Monitor, Bash|Write, Bash",
        "PreToolUse-Monitor, Bash|Monitor, Monitor",
        "PreToolUse-Monitor, *, Monitor",
        "PreToolUse-Monitor, Write, ''",
        "PreSkillShellCommand, Bash, Bash",
        "PreSkillShellCommand, *, Bash",
        "PreSkillShellCommand, Monitor, ''",
        "PreSkillShellCommand, PowerShell, ''"
    })
    void deliversCommandOnceUnderToolNameOfMatcher(String payloadName, String matcher, String expectedToolName) {
        List<String> toolNames = new ArrayList<>();

        dispatch(
                loadPayload(payloadName),
                Hook.on(PreToolUse.class).matcher(matcher).observe((event, _) -> toolNames.add(event.toolName())));

        assertThat(String.join(",", toolNames)).isEqualTo(expectedToolName);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PreToolUse-Bash", MONITOR, SKILL})
    void bashGuardDeniesBesideGuardOnAllTools(String payloadName) {
        ObjectNode payload = createPayload(payloadName, "touch marker");

        JsonNode output = parseStdout(dispatch(
                        payload,
                        onBash().decide(bash -> PreToolUse.deny(bash.command())),
                        Hook.on(PreToolUse.class).decide(_ -> PreToolUse.allow())))
                .path("hookSpecificOutput");

        assertThat(output.path("hookEventName")).isEqualTo(payload.path("hook_event_name"));
        assertThat(output.path("permissionDecision").asString()).isEqualTo("deny");
        assertThat(output.path("permissionDecisionReason").asString()).isEqualTo("touch marker");
    }

    @ParameterizedTest
    @ValueSource(strings = {MONITOR, SKILL})
    void failedBashGuardDenies(String payloadName) {
        Hook guard = onBash().decide(_ -> {
            throw new IllegalStateException();
        });

        assertThat(dispatch(loadPayload(payloadName), guard).answer().verdict()).isEqualTo(DecisionType.DENY);
    }

    @Test
    void unreadableSkillCommandIsDenied() {
        assertThat(dispatch(loadPayload(SKILL).without("cwd"), onBash().decide(_ -> PreToolUse.pass()))
                        .answer()
                        .verdict())
                .isEqualTo(DecisionType.DENY);
    }

    @Test
    void bashHookSkipsWebSocketMonitor() {
        ObjectNode payload = loadPayload(MONITOR);
        payload.putObject("tool_input").putObject("ws").put("url", "ws://localhost/events");

        Outcome result = dispatch(
                payload,
                onBash().decide(_ -> PreToolUse.deny("bash")),
                Hook.on(PreToolUse.class)
                        .tool(MonitorInput.class)
                        .decide(monitor -> PreToolUse.ask(monitor.ws().url())));

        assertThat(result.answer().reason()).isEqualTo("ws://localhost/events");
    }

    @Test
    void bashHookSkipsMonitorResult() {
        Hook hook = Hook.on(PostToolUse.class).matcher("Bash").decide(_ -> PostToolUse.pass());

        assertThat(dispatch(loadPayload("PostToolUse-Monitor"), hook).parts()).isEmpty();
    }

    @Test
    void bashHookAnswersPermissionRequestOfMonitor() {
        Hook hook = Hook.on(PermissionRequest.class).tool(BashInput.class).decide(_ -> PermissionRequest.deny("no"));

        assertThat(dispatch(loadPayload(MONITOR).put("hook_event_name", "PermissionRequest"), hook)
                        .answer()
                        .verdict())
                .isEqualTo(DecisionType.DENY);
    }

    @Test
    void rewriteKeepsMonitorSchema() {
        Hook hook = onBash().rewrite(_ -> PreToolUse.rewrite(new BashInput("make", "Build", 9000L, true, true)));

        assertThat(parseStdout(dispatch(loadPayload(MONITOR), hook)).at("/hookSpecificOutput/updatedInput"))
                .hasToString("{\"description\":\"Build\",\"timeout_ms\":9000,\"command\":\"make\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {MONITOR, SKILL})
    void guardEvaluatesRewrittenCommand(String payloadName) {
        Outcome result = dispatch(
                loadPayload(payloadName),
                onBash().rewrite(bash -> PreToolUse.rewrite(bash.withCommand("make"))),
                onBash().decide(bash -> PreToolUse.deny(bash.command())));

        assertThat(result.answer().reason()).isEqualTo("make");
    }

    @Test
    void rewriteOfSkillCommandBecomesDenialWithNewCommand() {
        Outcome result =
                dispatch(loadPayload(SKILL), onBash().rewrite(bash -> PreToolUse.rewrite(bash.withCommand("make"))));

        assertThat(result.answer().verdict()).isEqualTo(DecisionType.DENY);
        assertThat(result.answer().reason()).endsWith(": make");
        assertThat(result.response().stdout()).doesNotContain("updatedInput");
    }

    @Test
    void skillCommandRunsIfAnswerOnlyAllowsAddsContextOrSetsTimeout() {
        Outcome result = dispatch(
                loadPayload(SKILL),
                onBash().rewrite(bash -> PreToolUse.rewrite(bash.withTimeout(9000L))),
                onBash().decide(_ -> PreToolUse.allow().withContext("Use the wrapper.")));

        assertThat(result.response().stdout()).isEqualTo("{}");
        assertThat(result.notes()).singleElement().asString().contains("no context");
    }

    @Test
    void askAboutSkillCommandBecomesDenial() {
        Outcome result = dispatch(loadPayload(SKILL), onBash().decide(_ -> PreToolUse.ask("It deploys.")));

        assertThat(result.answer().verdict()).isEqualTo(DecisionType.DENY);
        assertThat(result.answer().reason()).contains("requires approval", "It deploys.");
    }

    @Test
    void skillHookReceivesSkillName() {
        Hook hook = Hook.on(PreSkillShellCommand.class).decide(event -> PreSkillShellCommand.deny(event.commandName()));

        assertThat(dispatch(loadPayload(SKILL), hook).answer().reason()).isEqualTo("marker");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PreToolUse-Bash", SKILL})
    void powerShellHookReceivesToolAndSkillCommands(String payloadName) {
        Hook hook =
                Hook.on(PreToolUse.class).tool(PowerShellInput.class).decide(input -> PreToolUse.deny(input.command()));

        assertThat(dispatch(createPayload(payloadName, "Get-Date").put("tool_name", "PowerShell"), hook)
                        .answer()
                        .reason())
                .isEqualTo("Get-Date");
    }

    private static HookBuilder<BashInput, PreToolUse.Decision> onBash() {
        return Hook.on(PreToolUse.class).tool(BashInput.class);
    }

    private static ObjectNode createPayload(String name, String command) {
        ObjectNode payload = loadPayload(name);
        payload.withObject("/tool_input").put("command", command);
        return payload;
    }
}
