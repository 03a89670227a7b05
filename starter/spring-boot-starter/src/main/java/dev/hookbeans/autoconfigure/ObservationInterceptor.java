package dev.hookbeans.autoconfigure;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookInterceptor;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.event.UnknownEvent;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;

/** Creates an observation for each event, and a child observation for each of its hooks. */
final class ObservationInterceptor implements HookInterceptor, Ordered {

    private final ConfigurableListableBeanFactory beans;
    private final List<String> registryNames;

    ObservationInterceptor(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
        this.registryNames = List.of(beans.getBeanNamesForType(ObservationRegistry.class, false, false));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Answer interceptEvent(HookCall call, Supplier<Answer> next) {
        ObservationRegistry registry = findRegistry();
        if (registry.isNoop()) {
            return next.get();
        }
        // The name of an unknown event comes from the payload, so it must not become a meter's tag.
        String eventName =
                call.event() instanceof UnknownEvent ? "other" : call.event().eventName();
        Observation observation = Observation.createNotStarted("hookbeans.event", registry)
                .contextualName(eventName)
                .lowCardinalityKeyValue("event", eventName)
                .lowCardinalityKeyValue("agent", call.event().agent())
                .lowCardinalityKeyValue("outcome", "failed")
                .highCardinalityKeyValue("session", call.event().sessionId());
        if (call.event() instanceof ToolEvent tool) {
            observation.highCardinalityKeyValue("tool", tool.toolName());
        }
        call.attributes().put(this, observation); // The hooks run on another thread.
        return observation.observe(() -> recordOutcome(observation, next.get()));
    }

    @Override
    public Answer interceptHook(Hook hook, HookCall call, Callable<Answer> next) throws Exception {
        if (!(call.attributes().get(this) instanceof Observation parent)) {
            return next.call();
        }
        Observation observation = Observation.createNotStarted("hookbeans.invocation", findRegistry())
                .parentObservation(parent)
                .contextualName(hook.name())
                .lowCardinalityKeyValue("hook", hook.name())
                .lowCardinalityKeyValue("event", hook.event().name())
                .lowCardinalityKeyValue("outcome", "failed");
        return observation.observeChecked(() -> recordOutcome(observation, next.call()));
    }

    private static Answer recordOutcome(Observation observation, Answer answer) {
        observation.lowCardinalityKeyValue("outcome", Outcome.getLabel(answer));
        return answer;
    }

    /**
     * Returns the application's registry if it has been created, otherwise the no-op registry. Creating it under a
     * {@code hooks} command would start the host's exporters.
     */
    private ObservationRegistry findRegistry() {
        for (String name : registryNames) {
            if (beans.getSingleton(name) instanceof ObservationRegistry registry) {
                return registry;
            }
        }
        return ObservationRegistry.NOOP;
    }
}
