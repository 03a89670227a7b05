package dev.hookbeans.sample.guard;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnSessionStart;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;

/** Adds a rewrite and context to the rules of {@code hookbeans-guards}, which the dependency switches on. */
@ClaudeHooks
class ShellPolicy {

    @OnPreToolUse
    PreToolUse.Rewrite useWrapper(BashInput bash, ClaudeProject project) {
        return bash.command().startsWith("mvn ") && Files.exists(project.root().resolve("mvnw"))
                ? PreToolUse.rewrite(bash.withCommand("./mvnw " + bash.command().substring("mvn ".length())))
                : PreToolUse.unchanged();
    }

    @OnSessionStart
    Context explainRules() {
        return Context.of(
                "Force pushes and other destructive commands are denied here. Maven runs through ./mvnw where there is one.");
    }
}
