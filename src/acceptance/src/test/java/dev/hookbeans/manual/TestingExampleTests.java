package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestingExampleTests {

    @AutoClose
    final HookTester hooks = HookTester.of(new ShellPolicy());

    @Test
    void overridesPayloadFields() {
        HookRequest push = hooks.preToolUse()
                .bash("git push --force")
                .withInput("run_in_background", true)
                .with("permission_mode", "acceptEdits")
                .inSubagent("Explore");

        assertThat(push).isDenied();
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void everyAgentIsStopped(String agent) {
        assertThat(hooks.as(agent).preToolUse().bash("git push --force")).isDenied();
    }

    @Test
    void failureMessageMatchesManual() throws IOException {
        String shown = Files.readString(RepositoryFiles.resolveFile("src/docs/testing.md"))
                .replaceFirst("(?s).*?```text\n(.*?)\n```.*", "$1");

        assertThatThrownBy(() ->
                        assertThat(hooks.preToolUse().bash("git push --mirror")).isDenied())
                .hasMessage(shown);
    }
}
