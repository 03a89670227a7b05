package dev.hookbeans.sample.sessionlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookTester;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class SessionLogTests {

    @AutoClose
    final HookTester hooks = HookTester.of(new SessionLog());

    @Test
    void logsEachEventWithoutResponding() throws IOException {
        assertThat(hooks.sessionStart()).isUntouched();
        assertThat(hooks.userPromptSubmit("Deploy with hunter2")).isUntouched();
        assertThat(hooks.postToolUse().read("README.md")).isUntouched();
        assertThat(hooks.postToolUseFailure().bash("deploy hunter2")).isUntouched();
        assertThat(hooks.stop()).isUntouched();
        assertThat(hooks.sessionEnd()).isUntouched();

        assertThat(Files.readAllLines(hooks.project().resolve(".claude/sessions.jsonl")))
                .noneMatch(line -> line.contains("hunter2"))
                .map(line -> JsonMapper.shared().readValue(line, SessionLog.Line.class))
                .map(line -> line.tool() == null ? line.event() : line.event() + " " + line.tool())
                .containsExactly(
                        "SessionStart",
                        "UserPromptSubmit",
                        "PostToolUse Read",
                        "PostToolUseFailure Bash",
                        "Stop",
                        "SessionEnd");
    }
}
