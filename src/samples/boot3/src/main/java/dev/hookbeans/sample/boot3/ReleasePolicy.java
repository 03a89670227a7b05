package dev.hookbeans.sample.boot3;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;

/** Asks for confirmation before a shell command that contains one of the {@code release.commands}. */
@ClaudeHooks
class ReleasePolicy {

    private final List<String> commands;

    ReleasePolicy(@Value("${release.commands}") List<String> commands) {
        this.commands = commands;
    }

    @OnPreToolUse
    PreToolUse.Decision confirm(BashInput bash) {
        return commands.stream().anyMatch(bash.command()::contains)
                ? PreToolUse.ask("This publishes a release. Go ahead?")
                : PreToolUse.pass();
    }
}
