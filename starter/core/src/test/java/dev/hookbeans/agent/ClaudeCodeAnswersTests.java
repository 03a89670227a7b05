package dev.hookbeans.agent;

import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.CwdChanged;
import dev.hookbeans.event.Elicitation;
import dev.hookbeans.event.ElicitationResult;
import dev.hookbeans.event.HookResponse;
import dev.hookbeans.event.MessageDisplay;
import dev.hookbeans.event.PermissionDenied;
import dev.hookbeans.event.PermissionRequest;
import dev.hookbeans.event.PermissionUpdate;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreCompact;
import dev.hookbeans.event.PreModelSwitch;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionEnd;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.TeammateIdle;
import dev.hookbeans.event.UnknownEvent;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.WorktreeCreate;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The encoded response of each decision factory method. In expected values, H abbreviates hookSpecificOutput. */
class ClaudeCodeAnswersTests {

    static List<Arguments> answers() {
        return List.of(
                arguments("PreToolUse-Bash", PreToolUse.pass(), "{}"),
                arguments("PreToolUse-Bash", PreToolUse.allow(), "{H{'permissionDecision':'allow'}}"),
                arguments("PreToolUse-Bash", PreToolUse.defer(), "{H{'permissionDecision':'defer'}}"),
                arguments(
                        "PreToolUse-Bash",
                        PreToolUse.ask("Sure?"),
                        "{H{'permissionDecision':'ask','permissionDecisionReason':'Sure?'}}"),
                arguments(
                        "PreToolUse-Bash",
                        PreToolUse.deny("No").withContext("c").andStop("Enough"),
                        "{'continue':false,'stopReason':'Enough',H{'permissionDecision':'deny','permissionDecisionReason':'No','additionalContext':'c'}}"),
                arguments(
                        "PreToolUse-Bash",
                        PreToolUse.rewrite(Map.of("command", "ls")),
                        "{H{'updatedInput':{'command':'ls','description':'Say hello'}}}"),
                arguments("PermissionRequest-Bash", PermissionRequest.pass(), "{}"),
                arguments(
                        "PermissionRequest-Bash",
                        PermissionRequest.allow(List.of(PermissionUpdate.mode("plan"))),
                        "{H{'decision':{'behavior':'allow','updatedPermissions':[{'type':'setMode','mode':'plan','destination':'session'}]}}}"),
                arguments(
                        "PermissionRequest-Bash",
                        PermissionRequest.allowChanged(Map.of("command", "ls")),
                        "{H{'decision':{'behavior':'allow','updatedInput':{'command':'ls'}}}}"),
                arguments(
                        "PermissionRequest-Bash",
                        PermissionRequest.denyAndInterrupt("No"),
                        "{H{'decision':{'behavior':'deny','message':'No','interrupt':true}}}"),
                arguments("PermissionDenied", PermissionDenied.retry(), "{H{'retry':true}}"),
                arguments(
                        "PostToolUse-Bash",
                        PostToolUse.replaceOutput(Map.of("stdout", "x")),
                        "{H{'updatedToolOutput':{'stdout':'x','stderr':'','interrupted':false,'isImage':false,'noOutputExpected':false}}}"),
                arguments("PostToolUse-mcp", PostToolUse.replaceMcpOutput("x"), "{H{'updatedToolOutput':'x'}}"),
                arguments(
                        "PostToolUse-Bash",
                        PostToolUse.block("Bad").withClassifierContext("n"),
                        "{'decision':'block','reason':'Bad',H{'classifierContext':'n'}}"),
                arguments(
                        "UserPromptSubmit",
                        UserPromptSubmit.block("No").suppressOriginalPrompt(),
                        "{'decision':'block','reason':'No',H{'suppressOriginalPrompt':true}}"),
                arguments("UserPromptSubmit", UserPromptSubmit.renameSession("T"), "{H{'sessionTitle':'T'}}"),
                arguments(
                        "SessionStart",
                        SessionStart.initialMessage("Hi").withSkillsReloaded().withWatchPaths(List.of(Path.of("/a"))),
                        "{H{'initialUserMessage':'Hi','reloadSkills':true,'watchPaths':['/a']}}"),
                arguments("Stop", Stop.block("More"), "{'decision':'block','reason':'More'}"),
                arguments("PreCompact", PreCompact.block("Not now"), "{'decision':'block','reason':'Not now'}"),
                arguments(
                        "PreModelSwitch",
                        PreModelSwitch.deny("No"),
                        "{H{'permissionDecision':'deny','permissionDecisionReason':'No'}}"),
                arguments("CwdChanged", CwdChanged.watchPaths(List.of()), "{H{'watchPaths':[]}}"),
                arguments("MessageDisplay", MessageDisplay.display("x"), "{H{'displayContent':'x'}}"),
                arguments(
                        "Elicitation",
                        Elicitation.accept(Map.of("env", "test")),
                        "{H{'action':'accept','content':{'env':'test'}}}"),
                arguments("Elicitation", Elicitation.decline(), "{H{'action':'decline'}}"),
                arguments("ElicitationResult", ElicitationResult.cancel(), "{H{'action':'cancel'}}"),
                arguments(
                        "SessionEnd",
                        SessionEnd.pass()
                                .withSystemMessage("Bye")
                                .suppressOutput()
                                .withTerminalSequence("x"),
                        "{'systemMessage':'Bye','suppressOutput':true,'terminalSequence':'x'}"));
    }

    @ParameterizedTest
    @MethodSource("answers")
    void encodesDecisionInClaudeCodeFormat(String payload, HookResponse<?> responseType, String expected) {
        String specificOutputPrefix =
                "'hookSpecificOutput':{'hookEventName':'" + payload.replaceFirst("-.*", "") + "',";
        JsonNode json = EventCodec.getMapper()
                .readTree(expected.replace("H{", specificOutputPrefix).replace('\'', '"'));

        assertThat(parseStdout(dispatchWithResponse(loadPayload(payload), responseType)))
                .isEqualTo(json);
    }

    @Test
    void encodesWorktreeAsPlainPath() {
        assertThat(dispatchWithResponse(loadPayload("WorktreeCreate"), WorktreeCreate.created(Path.of("/work tree")))
                        .response())
                .isEqualTo(HookCommandOutput.of("/work tree"));
        assertThat(dispatchWithResponse(loadPayload("WorktreeCreate"), WorktreeCreate.pass())
                        .response())
                .isEqualTo(new HookCommandOutput("", "Hookbeans: no hook created the worktree.", 1));
    }

    @Test
    void encodesKeepWorkingAsExitCode() {
        ObjectNode idle =
                loadPayload("Setup").put("hook_event_name", "TeammateIdle").put("teammate_name", "tester");

        assertThat(dispatchWithResponse(idle, TeammateIdle.keepWorking("More")).response())
                .isEqualTo(new HookCommandOutput("", "More", 2));
    }

    @Test
    void encodesOutputOfUnknownEvent() {
        Outcome dispatchResult = dispatchWithResponse(
                loadPayload("Setup").put("hook_event_name", "FutureEvent"), UnknownEvent.output(Map.of("x", 1)));

        assertThat(dispatchResult.response().stdout())
                .isEqualTo("{\"hookSpecificOutput\":{\"hookEventName\":\"FutureEvent\",\"x\":1}}");
    }

    private static Outcome dispatchWithResponse(ObjectNode payload, HookResponse<?> responseType) {
        return dispatch(
                payload,
                Hook.on(payload.path("hook_event_name").asString()).build(Hook.Role.DECIDE, call -> responseType));
    }
}
