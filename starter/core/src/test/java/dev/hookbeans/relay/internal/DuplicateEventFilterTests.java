package dev.hookbeans.relay.internal;

import static dev.hookbeans.dispatch.DispatchTestSupport.ISOLATED_ENVIRONMENT;
import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.store.Store;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class DuplicateEventFilterTests {

    /** Shows each entry the input as the previous entry rewrote it. */
    private static final AgentAdapter COPILOT = AgentAdapter.named("copilot");

    private final List<String> commands = new ArrayList<>();

    @AutoClose
    private final Store store = Store.inMemory();

    @AutoClose
    private final Dispatcher dispatcher = createDispatcher(
            store,
            Hook.on(PreToolUse.class).tool(BashInput.class).rewrite(bash -> {
                commands.add(bash.command());
                return PreToolUse.rewrite(bash.withCommand("nice " + bash.command()));
            }),
            Hook.on(PreToolUse.class).decide(_ -> PreToolUse.pass()));

    private final DuplicateEventFilter filter = new DuplicateEventFilter(dispatcher);

    @Test
    void skipsRewrittenCallFromAnotherScopeButNotANewCall() {
        ObjectNode payload = COPILOT.toNativePayload(createBashPayload("make"));

        send("user", payload.toString());
        payload.withObject("/tool_input").put("command", "nice make");
        send("project", payload.toString());
        payload.withObject("/tool_input").put("command", "ls");
        send("project", payload.toString());

        assertThat(commands).containsExactly("make", "ls");
    }

    @Test
    void deniesMalformedPayloadAfterARewrite() {
        send("user", COPILOT.toNativePayload(createBashPayload("make")).toString());

        assertThat(send("project", "{\"tool_name\":")).contains("deny", "cut off");
    }

    private String send(String scope, String payload) {
        StringBuilder output = new StringBuilder();
        filter.dispatch(
                scope,
                new DispatchRequest(
                        COPILOT,
                        payload.getBytes(StandardCharsets.UTF_8),
                        ISOLATED_ENVIRONMENT,
                        EventType.PRE_TOOL_USE,
                        true),
                response -> output.append(response.stdout()));
        return output.toString();
    }
}
