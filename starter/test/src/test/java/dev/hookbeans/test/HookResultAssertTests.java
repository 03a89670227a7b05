package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnSessionEnd;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HookResultAssertTests {

    static class Policy {

        @OnPreToolUse
        PreToolUse.Decision decideCommand(BashInput bash) {
            return switch (bash.command()) {
                case "allow" -> PreToolUse.allow();
                case "deny" -> PreToolUse.deny("Not 100% safe.");
                case "ask" -> PreToolUse.ask("Sure?");
                case "defer" -> PreToolUse.defer();
                case "tell" -> PreToolUse.addContext("Take care.").withSystemMessage("Told.");
                case "throw" -> throw new IllegalStateException("Out of order");
                default -> PreToolUse.pass();
            };
        }

        @OnPreToolUse
        PreToolUse.Rewrite expandAlias(BashInput bash) {
            return bash.command().equals("ll")
                    ? PreToolUse.rewrite(bash.withCommand("ls -l").withTimeout(5L))
                    : PreToolUse.unchanged();
        }

        @OnPostToolUse
        PostToolUse.Decision redact(BashResponse output) {
            return PostToolUse.replaceOutput(output.withStdout(output.stdout().replace("secret", "***")));
        }

        @OnUserPromptSubmit
        UserPromptSubmit.Decision checkPrompt(UserPromptSubmit event) {
            return event.prompt().equals("stop")
                    ? UserPromptSubmit.block("No.")
                    : UserPromptSubmit.renameSession("Title");
        }

        @OnSessionEnd
        void throwException() {
            throw new IllegalStateException("Disk full");
        }
    }

    @AutoClose
    final HookTester hooks = HookTester.of(new Policy());

    @Test
    void assertionsPassForMatchingAnswers() {
        assertThat(bash("ls"))
                .isPassed()
                .isUntouched()
                .hasNoContext()
                .isNotRewritten()
                .wasHandledBy("Policy#decideCommand");
        assertThat(bash("allow")).isAllowed();
        assertThat(bash("deny")).isDenied().reason().isEqualTo("Not 100% safe.");
        assertThat(bash("ask")).isAsked();
        assertThat(bash("defer")).isDeferred();
        assertThat(bash("tell")).isPassed().context().isEqualTo("Take care.");
        assertThat(bash("tell")).systemMessage().isEqualTo("Told.");
        assertThat(bash("ll")).isRewrittenTo("command", "ls -l").isRewrittenTo("timeout", 5);
        assertThat(bash("ll")).rewrittenInput(BashInput.class).returns("Run a command", BashInput::description);
        assertThat(bash("throw")).hasFailed(Kind.HANDLER).isDenied();
        assertThat(hooks.userPromptSubmit("stop")).isBlocked();
        assertThat(hooks.userPromptSubmit("go")).hasField(Field.SESSION_TITLE, "Title");
        assertThat(hooks.postToolUse().bash("env").withOutput("a secret"))
                .replacedOutput(BashResponse.class)
                .returns("a ***", BashResponse::stdout);
    }

    static List<Arguments> failures() {
        return List.of(
                createFailureCase(
                        "isPassed", "allow", HookResultAssert::isPassed, "Expected pass, but the answer was allow."),
                createFailureCase(
                        "isAllowed", "ls", HookResultAssert::isAllowed, "Expected allow, but the answer was pass."),
                createFailureCase(
                        "isDenied",
                        "ask",
                        HookResultAssert::isDenied,
                        "Expected deny, but the answer was ask \"Sure?\"."),
                createFailureCase(
                        "isAsked",
                        "deny",
                        HookResultAssert::isAsked,
                        "Expected ask, but the answer was deny \"Not 100%"),
                createFailureCase(
                        "isDeferred", "ls", HookResultAssert::isDeferred, "Expected defer, but the answer was pass."),
                createFailureCase(
                        "isBlocked", "deny", HookResultAssert::isBlocked, "Expected block, but the answer was deny"),
                createFailureCase(
                        "isUntouched", "tell", HookResultAssert::isUntouched, "was pass, context \"Take care.\""),
                createFailureCase(
                        "hasFailed", "throw", it -> it.hasFailed(Kind.TIMEOUT), "Expected a failure of kind TIMEOUT"),
                createFailureCase(
                        "wasHandledBy", "ls", it -> it.wasHandledBy("Policy#redact"), "Expected Policy#redact to run"),
                createFailureCase(
                        "isReportedAs",
                        "deny",
                        it -> it.isReportedAs(DecisionType.DENY),
                        "Expected a report-only answer"),
                createFailureCase("reason", "ls", HookResultAssert::reason, "Expected a reason"),
                createFailureCase("reason", "deny", it -> it.reason().contains("lease"), "\"lease\""),
                createFailureCase("context", "ls", HookResultAssert::context, "Expected context"),
                createFailureCase("context", "tell", it -> it.context().contains("hurry"), "\"hurry\""),
                createFailureCase("hasNoContext", "tell", HookResultAssert::hasNoContext, "Expected no context"),
                createFailureCase("systemMessage", "ls", HookResultAssert::systemMessage, "Expected system message"),
                createFailureCase(
                        "isRewrittenTo", "ls", it -> it.isRewrittenTo("command", "ls"), "Expected updated input"),
                createFailureCase(
                        "isRewrittenTo", "ll", it -> it.isRewrittenTo("command", "ls"), "command to be \"ls\""),
                createFailureCase(
                        "isNotRewritten",
                        "ll",
                        HookResultAssert::isNotRewritten,
                        "updated input {\"command\":\"ls -l\""),
                createFailureCase(
                        "rewrittenInput",
                        "ll",
                        it -> it.rewrittenInput(BashInput.class).returns("ls", BashInput::command),
                        "[updated input for PreToolUse"),
                createFailureCase(
                        "replacedOutput", "ls", it -> it.replacedOutput(BashResponse.class), "Expected updated output"),
                createFailureCase(
                        "hasField",
                        "tell",
                        it -> it.hasField(Field.SYSTEM_MESSAGE, "x"),
                        "Expected system message \"x\""));
    }

    @ParameterizedTest(name = "{0} of {1}")
    @MethodSource("failures")
    void failureMessageListsExpectationAndHookAnswers(
            String name, String command, Consumer<HookResultAssert> assertion, String expected) {
        assertThatThrownBy(() -> assertion.accept(assertThat(bash(command))))
                .as(name)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        expected, "PreToolUse of Bash", "Policy#expandAlias: pass", "Policy#decideCommand: ");
    }

    @Test
    void everyAssertionHasFailureCase() {
        assertThat(Stream.of(HookResultAssert.class.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isBridge())
                        .<Object>map(Method::getName))
                .hasSameElementsAs(
                        failures().stream().map(failure -> failure.get()[0]).toList());
    }

    @Test
    void isDeniedFailsWhenGuardThrows() {
        assertThatThrownBy(() -> assertThat(bash("throw")).isDenied())
                .hasMessageContainingAll("hasFailed", "Policy#decideCommand: failed (HANDLER)", "Out of order")
                .satisfies(error -> assertThat(error.getSuppressed()[0]).hasRootCauseMessage("Out of order"));
    }

    @Test
    void isPassedFailsWhenObserverThrows() {
        assertThatThrownBy(() -> assertThat(hooks.sessionEnd()).isPassed()).hasMessageContaining("Disk full");
    }

    @Test
    void failureMessageExplainsWhyNoHookRan() {
        assertThatThrownBy(() -> assertThat(hooks.preToolUse().read("a")).isDenied())
                .hasMessageContaining("no hook matched");
        assertThatThrownBy(() -> assertThat(bash("ls").without("cwd")).isDenied())
                .hasMessageContaining("not read (MISSING_FIELD): the input lacks the required field cwd");
    }

    private HookRequest bash(String command) {
        return hooks.preToolUse().bash(command);
    }

    private static Arguments createFailureCase(
            String name, String command, Consumer<HookResultAssert> check, String expected) {
        return Arguments.of(name, command, check, expected);
    }
}
