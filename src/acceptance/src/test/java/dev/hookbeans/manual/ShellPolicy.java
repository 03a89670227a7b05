package dev.hookbeans.manual;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.shell.ShellScript;

@ClaudeHooks
class ShellPolicy {

    @OnPreToolUse // A ShellScript parameter subscribes to every shell command, already parsed.
    PreToolUse.Decision keepHistory(ShellScript script) {
        return script.findCommands("git", "push").anyMatch(push -> push.hasOption("--force"))
                ? PreToolUse.deny("Push a new commit instead.")
                : PreToolUse.pass(); // No opinion: the user's own permission rules still apply.
    }
}
