package dev.hookbeans.dispatch;

import dev.hookbeans.event.DecisionTyped;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.HookResponse;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.UnknownEvent;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A handler of one event type. The starter creates one for each annotated method; without Spring, use {@link #on}.
 *
 * @param failsClosed whether the call is denied, or at PostToolUse its output is withheld, if the handler fails
 * @param reportOnly whether its decisions are only recorded
 * @param timeout null to use {@link DispatchOptions#timeout()}
 */
public record Hook(
        String name,
        EventType event,
        Matcher matcher,
        Role role,
        int order,
        boolean failsClosed,
        boolean reportOnly,
        @Nullable Duration timeout,
        Handler<HookCall, ? extends HookResponse<?>> handler) {

    /** What a hook may do, as determined by its return type. */
    public enum Role {
        REWRITE,
        DECIDE,
        CONTEXT,
        OBSERVE
    }

    /** The function that a hook runs. */
    @FunctionalInterface
    public interface Handler<A, R> {
        R apply(A argument) throws Exception;
    }

    /**
     * Returns a builder for a hook on an event type, as in {@code
     * Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.pass())}.
     */
    public static <D extends HookResponse<D>, E extends HookEvent & DecisionTyped<D>> HookBuilder<E, D> on(
            Class<E> event) {
        return new HookBuilder<>(EventType.named(event.getSimpleName()), call -> event.cast(call.event()));
    }

    /** Returns a builder of a hook for an event by name, including one that this library has no type for. */
    public static HookBuilder<HookEvent, UnknownEvent.Decision> on(String event) {
        return new HookBuilder<>(EventType.named(event), HookCall::event);
    }

    /** The events that the agent must send for this hook, each with the matcher that its entry needs. */
    public Map<String, Matcher> getSubscriptions() {
        return ShellCallRouting.getEvents(this).stream()
                .collect(Collectors.toMap(name -> name, name -> ShellCallRouting.getMatcher(this, name)));
    }

    /** A copy with another {@code order}. */
    public Hook withOrder(int order) {
        return new Hook(name, event, matcher, role, order, failsClosed, reportOnly, timeout, handler);
    }

    /** A copy whose decisions are recorded but not sent to the agent, and whose failure denies nothing. */
    public Hook asReportOnly() {
        return new Hook(name, event, matcher, role, order, false, true, timeout, handler);
    }

    /** Whether this hook decides an event at which the call can be denied, and is not report-only. */
    public boolean isGuard() {
        return role == Role.DECIDE && !reportOnly && EventType.GUARDED.contains(event.name());
    }

    /** Whether Hookbeans itself defines this hook. Built-in hooks never run for a remote caller. */
    public boolean isBuiltIn() {
        return name.startsWith("hookbeans#");
    }

    /** Thrown when a hook definition is invalid. It states the problem and the action that fixes it. */
    public static final class DefinitionException extends IllegalArgumentException {

        private static final long serialVersionUID = 1;

        private final String problem;
        private final String action;

        public DefinitionException(String problem, String action) {
            super(problem + " " + action);
            this.problem = problem;
            this.action = action;
        }

        public String problem() {
            return problem;
        }

        public String action() {
            return action;
        }
    }
}
