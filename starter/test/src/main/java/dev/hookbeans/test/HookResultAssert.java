package dev.hookbeans.test;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.internal.EventCodec;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ObjectAssert;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Assertions on a {@link HookResult}; failure messages list each hook's answer. Every assertion also fails if a hook
 * failed, unless {@link #hasFailed} was called first, so that a guard's exception is not mistaken for a denial.
 */
public final class HookResultAssert extends AbstractAssert<HookResultAssert, HookResult> {

    private boolean failureExpected;

    HookResultAssert(HookResult result) {
        super(result, HookResultAssert.class);
    }

    /** Verifies that the verdict is pass. The answer may still have context or a rewrite. */
    public HookResultAssert isPassed() {
        return hasVerdict(DecisionType.PASS);
    }

    public HookResultAssert isAllowed() {
        return hasVerdict(DecisionType.ALLOW);
    }

    public HookResultAssert isDenied() {
        return hasVerdict(DecisionType.DENY);
    }

    public HookResultAssert isAsked() {
        return hasVerdict(DecisionType.ASK);
    }

    public HookResultAssert isDeferred() {
        return hasVerdict(DecisionType.DEFER);
    }

    public HookResultAssert isBlocked() {
        return hasVerdict(DecisionType.BLOCK);
    }

    /** Verifies that the verdict is pass and that nothing was added or changed. */
    public HookResultAssert isUntouched() {
        return requireCondition(actual.answer().equals(Answer.PASS), "an empty answer");
    }

    /** Verifies that a hook or the input failed with {@code kind}. Later assertions check the fallback answer. */
    public HookResultAssert hasFailed(Kind kind) {
        failureExpected = true;
        return requireCondition(
                streamFailures().anyMatch(failure -> failure.kind() == kind), "a failure of kind " + kind);
    }

    /** Verifies that the hook named {@code hook}, such as {@code ShellPolicy#denyForcePush}, ran. */
    public HookResultAssert wasHandledBy(String hook) {
        boolean ran = actual.outcome().parts().stream()
                .anyMatch(execution -> execution.hook().name().equals(hook));
        return requireCondition(ran, hook + " to run");
    }

    /**
     * Verifies that the strictest report-only answer has {@code verdict}. Such an answer is never part of the merged
     * decision.
     */
    public HookResultAssert isReportedAs(DecisionType verdict) {
        return requireCondition(
                actual.outcome()
                        .findReported()
                        .filter(answer -> answer.verdict() == verdict)
                        .isPresent(),
                "a report-only answer with the verdict " + verdict);
    }

    public AbstractStringAssert<?> reason() {
        requireCondition(actual.answer().reason() != null, "a reason");
        return assertThatText("reason", actual.answer().reason());
    }

    /** Verifies that there is context for the model, and returns assertions on it. */
    public AbstractStringAssert<?> context() {
        requireCondition(!actual.answer().context().isEmpty(), "context");
        return assertThatText("context", String.join("\n\n", actual.answer().context()));
    }

    public HookResultAssert hasNoContext() {
        return requireCondition(actual.answer().context().isEmpty(), "no context");
    }

    /** Verifies that there is a system message for the user, and returns assertions on it. */
    public AbstractStringAssert<?> systemMessage() {
        return assertThatText(
                "system message", requireField(Field.SYSTEM_MESSAGE).asString());
    }

    /**
     * Verifies that the input was rewritten and that its {@code field}, such as {@code command}, equals {@code value}.
     */
    public HookResultAssert isRewrittenTo(String field, Object value) {
        JsonNode expected = EventCodec.toTree(value);
        return requireCondition(
                isEqualJson(requireField(Field.UPDATED_INPUT).path(field), expected),
                "the input's " + field + " to be " + expected);
    }

    public HookResultAssert isNotRewritten() {
        return requireCondition(actual.answer().get(Field.UPDATED_INPUT).isEmpty(), "no updated input");
    }

    /** Returns assertions on the complete rewritten input, bound to a typed input or {@code JsonNode}. */
    public <T> ObjectAssert<T> rewrittenInput(Class<T> type) {
        return assertThatField(Field.UPDATED_INPUT, type);
    }

    /** Returns assertions on the replaced output: a typed response, {@code JsonNode}, or {@code String} for MCP. */
    public <T> ObjectAssert<T> replacedOutput(Class<T> type) {
        return assertThatField(Field.UPDATED_OUTPUT, type);
    }

    /** Verifies that any other {@code field} of the answer, such as the session title, equals {@code value}. */
    public HookResultAssert hasField(Field field, Object value) {
        JsonNode expected = EventCodec.toTree(value);
        return requireCondition(isEqualJson(requireField(field), expected), HookResult.toLabel(field) + " " + expected);
    }

    private HookResultAssert hasVerdict(DecisionType verdict) {
        return requireCondition(actual.answer().verdict() == verdict, HookResult.toLabel(verdict));
    }

    private JsonNode requireField(Field field) {
        requireCondition(actual.answer().get(field).isPresent(), HookResult.toLabel(field));
        return actual.answer().get(field).orElseThrow();
    }

    private <T> ObjectAssert<T> assertThatField(Field field, Class<T> type) {
        T value = EventCodec.getMapper().readerFor(type).readValue(requireField(field));
        return new ObjectAssert<>(value).as("%s for %s", HookResult.toLabel(field), actual);
    }

    private AbstractStringAssert<?> assertThatText(String description, @Nullable String text) {
        return Assertions.assertThat(text).as("%s for %s", description, actual);
    }

    /** Compares JSON values, ignoring the difference between int and long nodes. */
    private static boolean isEqualJson(JsonNode actualValue, JsonNode expected) {
        return actualValue.equals(expected) || actualValue.toString().equals(expected.toString());
    }

    private Stream<HookException> streamFailures() {
        return Stream.concat(
                Stream.ofNullable(actual.outcome().inputError()),
                actual.outcome().parts().stream().flatMap(execution -> Stream.ofNullable(execution.failure())));
    }

    private HookResultAssert requireCondition(boolean condition, String expected) {
        HookException failure = streamFailures().findFirst().orElse(null);
        boolean isUnexpectedFailure = failure != null && !failureExpected;
        if (condition && !isUnexpectedFailure) {
            return this;
        }
        AssertionError error = isUnexpectedFailure
                ? failure(
                        "Expected %s, but the event could not be handled. To test that, begin with hasFailed(...).%n%s",
                        expected, actual)
                : failure(
                        "Expected %s, but the answer was %s.%n%s",
                        expected, HookResult.describe(actual.answer()), actual);
        streamFailures().forEach(error::addSuppressed); // For the stack trace of the hook.
        throw error;
    }
}
