package dev.hookbeans.host;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnKind;
import dev.hookbeans.annotation.OnPostToolUseFailure;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnSessionStart;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** Together with {@link FaultInjectionHooks}, returns each type of decision, to test the same beans on every agent. */
@ClaudeHooks
@ConditionalOnProperty("host.portable")
class CrossAgentHooks {

    @OnSessionStart
    Context addStartContext() {
        return Context.of("CONTEXT-AT-START");
    }

    @OnUserPromptSubmit(onFailure = OnFailure.PASS)
    UserPromptSubmit.Decision checkPrompt() {
        return Files.exists(HostApplication.HOME.resolve("block-prompts"))
                ? UserPromptSubmit.block("No prompts today")
                : UserPromptSubmit.addContext("CONTEXT-WITH-PROMPT");
    }

    /** Rewrites the command. The rewrite is not idempotent, so that a test detects a second invocation. */
    @OnPreToolUse
    PreToolUse.Rewrite rewriteCommand(BashInput bash) {
        return bash.command().endsWith("original")
                ? PreToolUse.rewrite(bash.withCommand(bash.command().replace("touch ", "touch not-")))
                : PreToolUse.unchanged();
    }

    @OnKind(EventKind.BEFORE_SHELL)
    PreToolUse.Decision checkCommand(BashInput bash) {
        if (bash.command().contains("Begin Patch")) {
            return PreToolUse.deny("A patch was taken for a command");
        }
        return bash.command().contains("unasked") ? PreToolUse.ask("Is that wise?") : PreToolUse.pass();
    }

    @OnKind(EventKind.BEFORE_EDIT)
    PreToolUse.Decision protectFile(FileChangeInput change, ClaudeProject project) {
        return change.filePath().equals(project.root().resolve("protected.txt"))
                ? PreToolUse.deny("That file is protected")
                : PreToolUse.pass();
    }

    @OnKind(EventKind.AFTER_SHELL)
    Context addContextAfterShell(BashResponse response) {
        return response.stdout().strip().equals("héllo") ? Context.of("CONTEXT-AFTER-TOOL") : Context.none();
    }

    @OnPostToolUseFailure
    Context addContextAfterFailure() {
        return Context.of("CONTEXT-AFTER-FAILURE");
    }

    @OnStop
    Stop.Decision blockFirstStop(Stop stop) {
        return stop.stopHookActive() ? Stop.pass() : Stop.block("STOP-BLOCKED");
    }
}
