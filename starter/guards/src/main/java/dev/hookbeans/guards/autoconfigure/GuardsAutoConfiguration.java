package dev.hookbeans.guards.autoconfigure;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.guards.GuardHooks;
import dev.hookbeans.guards.internal.GuardsCheck;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Adds the guards' hooks and their doctor check, unless {@code hookbeans.guards.enabled} is false. */
@AutoConfiguration(afterName = "dev.hookbeans.autoconfigure.HookbeansAutoConfiguration")
@ConditionalOnBean(UserEnvironment.class)
@ConditionalOnBooleanProperty(name = "hookbeans.guards.enabled", matchIfMissing = true)
public final class GuardsAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    GuardHooks hookbeansGuardHooks(Environment environment) {
        return new GuardHooks(environment.getProperty("hookbeans.guards.per-project", Boolean.class, false));
    }

    @Bean
    ProjectCheck hookbeansGuardsCheck() {
        return new GuardsCheck();
    }
}
