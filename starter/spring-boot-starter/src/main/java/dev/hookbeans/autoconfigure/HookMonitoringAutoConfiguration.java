package dev.hookbeans.autoconfigure;

import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.HookEvents;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Timers and a health indicator, for an application that has Micrometer and Actuator. */
@AutoConfiguration(after = HookbeansAutoConfiguration.class)
@ConditionalOnBean(Dispatcher.class)
public class HookMonitoringAutoConfiguration {

    private static final String HEALTH_IS_ON =
            "${management.health.hookbeans.enabled:${management.health.defaults.enabled:true}}";

    /** Registers the hook timers. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class Metrics {

        @Bean
        @ConditionalOnMissingBean
        HookMetrics hookbeansMetrics(HookEvents events) {
            return new HookMetrics(events);
        }
    }

    /** Registers the health indicator for Boot 4. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    @ConditionalOnExpression(HEALTH_IS_ON)
    static class Boot4Health {

        @Bean
        @ConditionalOnMissingBean(name = "hookbeansHealthIndicator")
        HealthIndicator hookbeansHealthIndicator(Dispatcher dispatcher, ApplicationIdentity self) {
            HookHealthProbe health = new HookHealthProbe(dispatcher, self.application());
            return () -> Health.status(health.getStatus())
                    .withDetails(health.getDetails())
                    .build();
        }
    }

    // hookbeans-ignore-file: moved-actuator-packages
    /** Registers the health indicator for Boot 3, which has the same types in another package. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
    @ConditionalOnExpression(HEALTH_IS_ON)
    static class Boot3Health {

        @Bean
        @ConditionalOnMissingBean(name = "hookbeansHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator hookbeansHealthIndicator(
                Dispatcher dispatcher, ApplicationIdentity self) {
            HookHealthProbe health = new HookHealthProbe(dispatcher, self.application());
            return () -> org.springframework.boot.actuate.health.Health.status(health.getStatus())
                    .withDetails(health.getDetails())
                    .build();
        }
    }
}
