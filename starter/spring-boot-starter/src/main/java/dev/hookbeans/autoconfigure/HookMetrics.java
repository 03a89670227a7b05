package dev.hookbeans.autoconfigure;

import dev.hookbeans.dispatch.HookEvents;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;

/** Records a timer per hook, asynchronously. No tag value comes from a payload, so cardinality is bounded. */
record HookMetrics(HookEvents events) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        var timers =
                Timer.builder("hookbeans.hook").description("Calls of a hook").withRegistry(registry);
        events.subscribeToOutcomes(outcome -> outcome.parts()
                .forEach(execution -> timers.withTags(
                                "hook",
                                execution.hook().name(),
                                "event",
                                execution.hook().event().name(),
                                "outcome",
                                execution.label())
                        .record(execution.time())));
        FunctionCounter.builder("hookbeans.events.dropped", events, stream -> (double) stream.dropped())
                .description("Events dropped because a listener's queue was full")
                .register(registry);
    }
}
