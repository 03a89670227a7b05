package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.parseStdout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.PostToolUse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class WithheldOutputTests {

    private static final String OUTPUT = "/hookSpecificOutput/updatedToolOutput";

    private static final Hook THROWING = Hook.on(PostToolUse.class)
            .named("redact")
            .order(0)
            .onFailure(OnFailure.BLOCK)
            .decide(event -> {
                throw new IllegalStateException("cannot parse " + event.toolResponse());
            });

    @ParameterizedTest
    @CsvSource({"Bash, /stdout", "Read, /file/content", "Grep, /content"})
    void replacesOutputInToolSchemaIfHookThrows(String tool, String pointer) {
        Outcome outcome = dispatch(loadPayload("PostToolUse-" + tool), THROWING);

        assertThat(parseStdout(outcome).at(OUTPUT + pointer).asString()).contains("redact threw", "was withheld");
        assertThat(outcome.answer().get(Field.STOP_REASON)).isEmpty();
    }

    @Test
    void withholdsOutputIfHookTimesOut() {
        Hook hanging = Hook.on(PostToolUse.class)
                .onFailure(OnFailure.BLOCK)
                .timeout(Duration.ofMillis(20))
                .observe((_, _) -> Thread.sleep(60_000));

        assertThat(parseStdout(dispatch(createPayload(), hanging))
                        .at(OUTPUT + "/stdout")
                        .asString())
                .contains("did not answer", "was withheld");
    }

    @Test
    void neitherExceptionMessageNorLaterHookRestoresOutput() {
        Hook later = Hook.on(PostToolUse.class).decide(_ -> PostToolUse.replaceOutput(Map.of("stderr", "changed")));

        assertThat(dispatch(createPayload(), THROWING, later).response().stdout())
                .contains("changed", "was withheld")
                .doesNotContain("original-output");
    }

    @Test
    void endsTurnIfToolSchemaIsUnknown() {
        Outcome outcome = dispatch(createPayload().put("tool_name", "NewTool"), THROWING);

        assertThat(outcome.answer().get(Field.STOP_REASON)).isPresent();
    }

    @Test
    void withholdsOutputOfUnreadableEvent() {
        Outcome outcome = dispatch(createPayload().without("session_id"), THROWING);

        assertThat(parseStdout(outcome).at(OUTPUT + "/stdout").asString()).contains("was withheld");
        assertThat(outcome.answer().get(Field.STOP_REASON)).isEmpty();
    }

    private static ObjectNode createPayload() {
        ObjectNode payload = loadPayload("PostToolUse-Bash");
        payload.withObject("/tool_response").put("stdout", "original-output");
        return payload;
    }
}
