package dev.hookbeans.policy;

import dev.hookbeans.dispatch.HookInterceptor;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Adds a logging interceptor and a handler that times every observation, if {@code policy.observed} is true. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty("policy.observed")
class BenchmarkInterceptors {

    static class TimingHandler implements ObservationHandler<Observation.Context> {

        final Map<Object, LongSummaryStatistics> timesByTags = new ConcurrentHashMap<>();

        @Override
        public boolean supportsContext(Observation.Context context) {
            return true;
        }

        @Override
        public void onStart(Observation.Context context) {
            context.put(this, System.nanoTime());
        }

        @Override
        public void onStop(Observation.Context context) {
            long startNanos = context.getRequired(this);
            timesByTags
                    .computeIfAbsent(context.getLowCardinalityKeyValues(), _ -> new LongSummaryStatistics())
                    .accept(System.nanoTime() - startNanos);
        }
    }

    @Bean
    ObservationRegistry observationRegistry() {
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler(new TimingHandler());
        return registry;
    }

    /**
     * Creates the logging interceptor. Fails the hook if it is not being observed, so that the benchmark cannot measure
     * an inactive registry.
     */
    @Bean
    HookInterceptor sessionLoggingInterceptor(ObservationRegistry registry) {
        return (_, call, next) -> {
            if (registry.getCurrentObservation() == null) {
                throw new IllegalStateException("The hook has no observation.");
            }
            try (var _ = MDC.putCloseable("session", call.event().sessionId())) {
                return next.call();
            }
        };
    }
}
