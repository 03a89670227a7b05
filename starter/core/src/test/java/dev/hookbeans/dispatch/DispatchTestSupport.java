package dev.hookbeans.dispatch;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Loads captured payloads and dispatches them. */
public final class DispatchTestSupport {

    public static final AgentProfile CLAUDE = AgentProfile.named("claude");
    public static final UserEnvironment ISOLATED_ENVIRONMENT = UserEnvironment.isolated(Path.of("target/no-home"));

    private DispatchTestSupport() {}

    public static ObjectNode loadPayload(String name) {
        return (ObjectNode) EventCodec.getMapper()
                .readTree(RepositoryFiles.resolveFile("src/rig/payloads/claude/" + name + ".json"));
    }

    public static ObjectNode createBashPayload(String command) {
        ObjectNode payload = loadPayload("PreToolUse-Bash");
        payload.withObject("/tool_input").put("command", command);
        return payload;
    }

    public static DispatchRequest createRequest(Object payload) {
        return new DispatchRequest(CLAUDE, payload.toString().getBytes(StandardCharsets.UTF_8), ISOLATED_ENVIRONMENT);
    }

    public static Dispatcher createDispatcher(Store store, Hook... hooks) {
        return new Dispatcher(List.of(hooks), store, DispatchOptions.of("test"));
    }

    public static Outcome dispatch(Object payload, Hook... hooks) {
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store, hooks)) {
            return dispatcher.dispatch(createRequest(payload));
        }
    }

    public static JsonNode parseStdout(Outcome outcome) {
        return EventCodec.getMapper().readTree(outcome.response().stdout());
    }
}
