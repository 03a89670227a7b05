package dev.hookbeans.dispatch;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookEvent;
import java.util.List;
import java.util.Set;

/** Limits the number of consecutive blocked stops. The agent has a limit too, but any tool call resets it. */
final class StopBlockLimiter {

    private static final Set<String> EVENTS = Set.of(EventType.STOP, EventType.SUBAGENT_STOP, EventType.TEAMMATE_IDLE);

    private StopBlockLimiter() {}

    /** The number of consecutive blocked stops for one {@code prompt}. */
    record BlockCount(String prompt, int count) {}

    static Answer apply(Answer decision, HookCall call, int limit) {
        HookEvent event = call.event();
        if (!EVENTS.contains(event.eventName())) {
            return decision;
        }
        // Context at a stop continues the turn, as a block does.
        boolean blocks =
                decision.verdict() == DecisionType.BLOCK || !decision.context().isEmpty();
        if (!isPastLimit(blocks, call, limit)) {
            return decision;
        }
        String notice = "Hookbeans let the model stop after " + limit + " blocks in a row.";
        return new Answer(DecisionType.PASS, null, List.of(), decision.fields())
                .and(Answer.PASS.with(Field.SYSTEM_MESSAGE, notice));
    }

    private static boolean isPastLimit(boolean blocks, HookCall call, int limit) {
        HookEvent event = call.event();
        String agentId = event.agentId()
                .orElse(event.envelope().json().path("teammate_name").asString(""));
        BlockCount initial = new BlockCount(event.promptId().orElse(""), 0);
        try {
            SessionState<BlockCount> state =
                    call.state("hookbeans.blocks." + event.eventName() + "." + agentId, BlockCount.class);
            if (!blocks) {
                state.clear();
                return false;
            }
            // The count restarts with a new prompt, and after the limit has allowed a stop.
            BlockCount updated = state.update(initial, before -> {
                boolean sameLoop = before.prompt().equals(initial.prompt()) && before.count() <= limit;
                return new BlockCount(initial.prompt(), sameLoop ? before.count() + 1 : 1);
            });
            return updated.count() > limit;
        } catch (RuntimeException _) {
            return blocks && event.envelope().json().path("stop_hook_active").asBoolean(true);
        }
    }
}
