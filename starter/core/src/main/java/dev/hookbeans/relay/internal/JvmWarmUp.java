package dev.hookbeans.relay.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Sends synthetic events through a private relay server, because a cold JVM responds twenty times more slowly. */
final class JvmWarmUp {

    /** Enough events for the JIT to compile the dispatch path. */
    static final int EVENT_COUNT = 400;

    private JvmWarmUp() {}

    /** The session state of the synthetic warm-up events. */
    record Count(int value) {}

    static void run(UserEnvironment environment, int eventCount) {
        List<Hook> hooks = List.of(
                Hook.on(PreToolUse.class)
                        .tool(BashInput.class)
                        .rewrite(bash -> PreToolUse.rewrite(bash.withCommand("true"))),
                Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.deny(bash.command())),
                Hook.on(PostToolUse.class)
                        .tool(BashResponse.class)
                        .observe((response, call) ->
                                call.state(Count.class).update(new Count(0), count -> new Count(count.value() + 1))));
        Map<String, String> fields = Map.of("agent", "claude", "CLAUDE_PROJECT_DIR", "/");
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = new Dispatcher(hooks, store, DispatchOptions.of("warm-up"));
                RelayServer server = new RelayServer(dispatcher, environment)) {
            for (int i = 0; i < eventCount; i++) {
                if (i == 2) {
                    Thread.sleep(300); // The event that started the application goes first.
                }
                String text = "line\\n".repeat(i % 50 == 49 ? 20_000 : 1);
                String payload = """
            {"session_id":"warm-up","cwd":"/","hook_event_name":"%s","tool_name":"Bash","tool_use_id":"%d",\
            "tool_input":{"command":"echo \\"%s\\""},"tool_response":{"stdout":""}}""".formatted(i % 2 == 0 ? "PreToolUse" : "PostToolUse", i, text);
                RelayClient.send(server.getEndpoint(), fields, payload, Duration.ofSeconds(30));
            }
        } catch (IOException | InterruptedException _) {
            // Warm-up is optional.
        }
    }
}
