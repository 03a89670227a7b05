package dev.hookbeans.sample.sessionlog;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPostToolUseFailure;
import dev.hookbeans.annotation.OnSessionEnd;
import dev.hookbeans.annotation.OnSessionStart;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.project.ClaudeProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Logs the name and time of each event. Prompts and commands are omitted, because they may contain secrets. */
@ClaudeHooks
class SessionLog {

    /** One line of the log file. */
    record Line(
            Instant time,
            String session,
            String event,
            @Nullable String tool) {}

    @OnSessionStart
    @OnUserPromptSubmit
    @OnPostToolUse
    @OnPostToolUseFailure
    @OnStop
    @OnSessionEnd
    synchronized void append(HookEvent event, ClaudeProject project) throws IOException {
        String tool = event instanceof ToolEvent call ? call.toolName() : null;
        Line line = new Line(Instant.now(), event.sessionId(), event.eventName(), tool);
        Path log = Files.createDirectories(project.root().resolve(".claude")).resolve("sessions.jsonl");
        Files.writeString(log, JsonMapper.shared().writeValueAsString(line) + "\n", CREATE, APPEND);
    }
}
