package dev.hookbeans.agent;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** Helpers that dispatch an event as a given agent. */
final class AgentTestSupport {

    static final UserEnvironment ENVIRONMENT = UserEnvironment.isolated(Path.of("/home/dev"));

    private AgentTestSupport() {}

    static ObjectNode parseJson(String text) {
        return (ObjectNode) EventCodec.getMapper().readTree(text.replace('\'', '"'));
    }

    /** Reads a captured payload. For Pi, adds the fields that its extension would add. */
    static ObjectNode readCapturedPayload(String file) {
        ObjectNode payload =
                (ObjectNode) EventCodec.getMapper().readTree(RepositoryFiles.resolveFile("src/rig/payloads/" + file));
        return file.startsWith("pi/") ? payload.put("session_id", "s").put("cwd", "/home/dev/project") : payload;
    }

    static Outcome dispatchPayload(String agent, Object payload, Hook... hooks) {
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = DispatchTestSupport.createDispatcher(store, hooks)) {
            byte[] bytes = payload.toString().getBytes(StandardCharsets.UTF_8);
            return dispatcher.dispatch(new DispatchRequest(AgentAdapter.named(agent), bytes, ENVIRONMENT));
        }
    }

    /** Dispatches a captured Claude Code payload after converting it to the schema of {@code agent}. */
    static Outcome dispatchAs(String agent, String claudePayload, Hook... hooks) {
        return dispatchPayload(
                agent,
                AgentAdapter.named(agent).toNativePayload(DispatchTestSupport.loadPayload(claudePayload)),
                hooks);
    }
}
