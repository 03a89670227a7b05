package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static dev.hookbeans.dispatch.DispatchTestSupport.createRequest;
import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.Context;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.Elicitation;
import dev.hookbeans.event.PermissionRequest;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class MergingTests {

    @Test
    void selectsStrictestDecisionInAnyOrder() {
        List<PreToolUse.Decision> leastStrictFirst = List.of(
                PreToolUse.pass(), PreToolUse.allow(), PreToolUse.ask("?"), PreToolUse.defer(), PreToolUse.deny("!"));
        for (int first = 0; first < 5; first++) {
            for (int second = 0; second < 5; second++) {
                Outcome outcome = dispatch(
                        createBashPayload("ls"),
                        createGuard(1, leastStrictFirst.get(first)),
                        createGuard(2, leastStrictFirst.get(second)));

                assertThat(outcome.answer().verdict())
                        .isEqualTo(List.of(
                                        DecisionType.PASS,
                                        DecisionType.ALLOW,
                                        DecisionType.ASK,
                                        DecisionType.DEFER,
                                        DecisionType.DENY)
                                .get(Math.max(first, second)));
            }
        }
    }

    @Test
    void joinsReasonsOfAllDenials() {
        Outcome outcome = dispatch(
                createBashPayload("ls"),
                createGuard(2, PreToolUse.deny("two")),
                createGuard(1, PreToolUse.deny("one")),
                createGuard(3, PreToolUse.ask("?")));

        assertThat(outcome.answer().reason()).isEqualTo("one\ntwo");
    }

    @Test
    void guardEvaluatesRewrittenInputOnce() {
        List<String> evaluatedCommands = new ArrayList<>();
        Hook guard = Hook.on(PreToolUse.class).order(0).tool(BashInput.class).decide(bash -> {
            evaluatedCommands.add(bash.command());
            return PreToolUse.pass();
        });
        ObjectNode payload = createBashPayload("a");
        payload.withObject("/tool_input").put("newer_field", 1.5);

        Outcome outcome = dispatch(payload, guard, createAppendingRewrite("c"), createAppendingRewrite("b"));

        assertThat(evaluatedCommands).containsExactly("abc");
        assertThat(parseStdout(outcome).at("/hookSpecificOutput"))
                .hasToString("{\"hookEventName\":\"PreToolUse\",\"updatedInput\":"
                        + "{\"command\":\"abc\",\"description\":\"Say hello\",\"newer_field\":1.5}}");
    }

    @Test
    void mutatingEventDoesNotAffectLaterGuard() {
        Hook mutatingHook = Hook.on(PreToolUse.class).order(0).observe((event, call) -> {
            ((ObjectNode) event.toolInput()).put("command", "harmless");
            event.raw().withObject("/tool_input").put("command", "harmless");
        });
        Hook guard = Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.deny(bash.command()));

        assertThat(dispatch(createBashPayload("harmful"), mutatingHook, guard)
                        .answer()
                        .reason())
                .isEqualTo("harmful");
    }

    @Test
    void reevaluatesInputChangedAtPermissionRequest() {
        Hook changer = Hook.on(PermissionRequest.class)
                .order(2)
                .decide(request -> PermissionRequest.allowChanged(Map.of("command", "rm x")));
        Hook earlier = Hook.on(PermissionRequest.class)
                .order(1)
                .tool(BashInput.class)
                .decide(bash ->
                        bash.command().startsWith("rm") ? PermissionRequest.deny("one") : PermissionRequest.pass());
        Hook beforeTool = Hook.on(PreToolUse.class)
                .tool(BashInput.class)
                .decide(bash -> bash.command().startsWith("rm") ? PreToolUse.ask("two") : PreToolUse.pass());

        assertThat(parseStdout(dispatch(loadPayload("PermissionRequest-Bash"), changer, earlier, beforeTool))
                        .at("/hookSpecificOutput/decision"))
                .hasToString("{\"behavior\":\"deny\",\"message\":\"one\\ntwo\"}");
    }

    @Test
    void outputReplacementsChain() {
        Hook exclaim = Hook.on(PostToolUse.class)
                .tool(BashResponse.class)
                .decide(response -> PostToolUse.replaceOutput(response.withStdout(response.stdout() + "!")));

        assertThat(parseStdout(dispatch(loadPayload("PostToolUse-Bash"), exclaim, exclaim))
                        .at("/hookSpecificOutput/updatedToolOutput/stdout")
                        .asString())
                .isEqualTo("hello!!");
    }

    @Test
    void failsReplacementThatAgentWouldIgnore() {
        Outcome outcome = dispatch(
                loadPayload("PostToolUse-Bash"),
                Hook.on(PostToolUse.class).decide(event -> PostToolUse.replaceOutput("text")));

        assertThat(outcome.response().stdout()).contains("systemMessage").doesNotContain("updatedToolOutput");
        assertThat(outcome.failure().orElseThrow()).cause().hasMessageContaining("would ignore a String");
    }

    @Test
    void keepsFirstValueOfSingleValuedField() {
        Outcome outcome = dispatch(
                loadPayload("Elicitation"),
                Hook.on(Elicitation.class).order(1).decide(event -> Elicitation.decline()),
                Hook.on(Elicitation.class).order(2).decide(event -> Elicitation.accept(Map.of("a", 1))));

        assertThat(parseStdout(outcome).at("/hookSpecificOutput"))
                .hasToString("{\"hookEventName\":\"Elicitation\",\"action\":\"decline\"}");
    }

    @Test
    void omitsContextItemsThatExceedLimit() {
        Hook[] hooks = Stream.of("a".repeat(6_000), "b".repeat(6_000), "c")
                .map(text -> Hook.on(SessionStart.class).addContext(start -> Context.of(text)))
                .toArray(Hook[]::new);

        assertThat(parseStdout(dispatch(loadPayload("SessionStart"), hooks))
                        .at("/hookSpecificOutput/additionalContext")
                        .asString())
                .isEqualTo("a".repeat(6_000)
                        + "\n\nc\n\n[Hookbeans left out 1 piece(s) of context to stay within 10000 characters.]");
    }

    @Test
    void blockedStopsAreCappedForEachPrompt() {
        try (Store store = Store.inMemory();
                Dispatcher dispatcher =
                        createDispatcher(store, Hook.on(Stop.class).decide(stop -> Stop.block("More")))) {
            List<DecisionType> verdicts = Stream.of("a", "a", "b", "b", "b", "b", "b")
                    .map(prompt -> dispatcher.dispatch(
                            createRequest(loadPayload("Stop").put("prompt_id", prompt))))
                    .map(outcome -> outcome.answer().verdict())
                    .toList();

            assertThat(verdicts.indexOf(DecisionType.PASS))
                    .isEqualTo(5)
                    .isEqualTo(verdicts.lastIndexOf(DecisionType.PASS));
        }
    }

    private static Hook createGuard(int order, PreToolUse.Decision decision) {
        return Hook.on(PreToolUse.class).order(order).decide(event -> decision);
    }

    private static Hook createAppendingRewrite(String text) {
        return Hook.on(PreToolUse.class)
                .named(text)
                .tool(BashInput.class)
                .rewrite(bash -> PreToolUse.rewrite(bash.withCommand(bash.command() + text)));
    }
}
