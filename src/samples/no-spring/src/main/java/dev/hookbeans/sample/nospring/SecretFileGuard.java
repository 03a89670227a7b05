package dev.hookbeans.sample.nospring;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.OneShot;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.ReadInput;

/** Handles one event and exits. Configure {@code java -jar no-spring.jar} as a PreToolUse command hook. */
final class SecretFileGuard {

    static final Hook HOOK = Hook.on(PreToolUse.class)
            .tool(ReadInput.class)
            .decide(read -> read.filePath().endsWith(".env")
                    ? PreToolUse.deny("That file holds secrets. Read .env.example instead.")
                    : PreToolUse.pass());

    private SecretFileGuard() {}

    public static void main(String[] args) {
        OneShot.main("keep-secrets", args, HOOK);
    }
}
