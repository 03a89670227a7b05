package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends invalid and large input through the installed entries. All tests share one daemon. */
@DisabledOnOs(OS.WINDOWS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RelayInputIT {

    private static TestEnvironment testEnvironment;
    private static InstalledApp app;

    @BeforeAll
    static void installApplication(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
    }

    @AfterAll
    static void closeEnvironment() {
        testEnvironment.close();
    }

    static Stream<Arguments> listInvalidPayloads() {
        String valid = createBashEvent("ls");
        return Stream.of(
                argumentSet("empty", "", "the input is empty"),
                argumentSet("truncated", valid.substring(0, valid.length() - 1), "cut off"),
                argumentSet("plain text", "hello\nworld\n", "not JSON"),
                argumentSet("missing field", valid.replace("\"command\"", "\"other\""), "tool_input.command"),
                argumentSet(
                        "invalid event name", valid.replace("PreToolUse", "Pre ToolUse"), "does not name the event"),
                argumentSet("too deep", "[".repeat(100_000), "nested deeper than 200"),
                argumentSet("too large", createBashEvent("x".repeat(20 << 20)), "larger than 16 MiB"));
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource("listInvalidPayloads")
    void deniesInvalidPayloadWithCauseAndHandlesNextEvent(String payload, String expectedCause) {
        assertThat(getDenialReason(app.sendEvent("PreToolUse", payload))).contains(expectedCause);
        assertThat(app.sendBashEvent("ls").out()).isEqualTo("{}");
    }

    @Test
    void reportsInvalidPayloadOfUnguardedEventWithoutBlocking() {
        assertThat(app.sendEvent("Stop", "hello").out())
                .contains("FaultInjectionHooks#checkStop did not run")
                .doesNotContain("block");
        assertThat(app.sendBashEvent("ls").out()).isEqualTo("{}");
    }

    @Test
    void handlesLargeMultibytePayload() {
        assertThat(getDenialReason(app.sendBashEvent("é😀\\\n".repeat(1 << 20) + "#deny")))
                .startsWith("Denied by");
    }

    /** Runs last because it stops the shared daemon. */
    @Test
    @Order(Integer.MAX_VALUE)
    void logsHookExceptionWithoutSecret() throws IOException {
        assertThat(getDenialReason(app.sendBashEvent("API_KEY=top-secret-4711 deploy #throw")))
                .contains("threw");

        assertThat(app.runHooksCommand("stop")).contains("has stopped");

        assertThat(testEnvironment.findDaemons()).isEmpty();
        assertThat(Files.readString(app.resolveStateFile("log")))
                .contains("FaultInjectionHooks.checkCommand", "Cannot judge")
                .doesNotContain("top-secret");
    }
}
