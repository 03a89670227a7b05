package dev.hookbeans.agent.internal;

import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Predicts from a hook's declaration which of its answers {@link ResultAdapter} will change or drop. */
final class CompatibilityAnalyzer {

    private CompatibilityAnalyzer() {}

    static List<String> findLimitations(
            AgentAdapter agent, ToolMappings toolMappings, String event, Matcher matcher, Class<?> responseType) {
        if (!agent.supportsEvent(event)) {
            return List.of("never runs: there is no " + event + " event");
        }
        List<String> limitations = new ArrayList<>();
        if (EventType.named(event).isToolEvent()) {
            List<String> names = matcher.names();
            if (!names.isEmpty()
                    && names.stream()
                            .allMatch(name -> !name.startsWith("mcp__")
                                    && toolMappings.getNativeNames(name).isEmpty())) {
                limitations.add("may never run: no known tool maps to " + String.join(" or ", names));
            }
            if (!agent.supports(Capability.MCP_SERVER_NAME)
                    && matcher.toString().matches(".*mcp__\\w.*")) {
                limitations.add("misses MCP calls: they do not name their server");
            }
        }
        boolean supportsContext =
                Capability.forContextAt(event).filter(agent::supports).isPresent();
        if (responseType == PreToolUse.Rewrite.class) {
            if (!agent.supports(Capability.REWRITE_INPUT)) {
                limitations.add("a rewrite becomes a denial that tells the model what to run instead");
            } else if (toolMappings.getPatchToolNames().stream().anyMatch(matcher::matches)) {
                limitations.add("a rewrite of a patch becomes a denial, unless the patch just adds one file");
            }
        } else if (responseType == Context.class && !supportsContext) {
            limitations.add("its context does not reach the model");
        } else if (responseType == EventType.named(event).decisionClass()) {
            findDecisionLimitation(agent, event, supportsContext).ifPresent(limitations::add);
        }
        return List.copyOf(limitations);
    }

    private static Optional<String> findDecisionLimitation(AgentAdapter agent, String event, boolean supportsContext) {
        Optional<Capability> blockingCapability = Capability.forBlocking(event);
        if (blockingCapability.isPresent() && !agent.supports(blockingCapability.get())) {
            return Optional.of("it cannot deny or block");
        }
        if (blockingCapability.isEmpty() && !supportsContext) {
            return Optional.of("it runs, but its answer has no effect");
        }
        if (event.equals(EventType.PRE_TOOL_USE) && !agent.supports(Capability.ASK)) {
            return Optional.of("an ask becomes a denial");
        }
        if (event.equals(EventType.POST_TOOL_USE) && !agent.supports(Capability.REPLACE_OUTPUT)) {
            return Optional.of("it cannot replace a built-in tool's output: the model gets the original");
        }
        return Optional.empty();
    }
}
