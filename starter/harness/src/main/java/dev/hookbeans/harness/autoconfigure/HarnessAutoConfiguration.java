package dev.hookbeans.harness.autoconfigure;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.harness.Harness;
import dev.hookbeans.harness.hooks.HarnessHooks;
import dev.hookbeans.harness.internal.HarnessCheck;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Adds the harness's hooks and its doctor check, unless {@code hookbeans.harness.enabled} is false. */
@AutoConfiguration(afterName = "dev.hookbeans.autoconfigure.HookbeansAutoConfiguration")
@ConditionalOnBean(UserEnvironment.class)
@ConditionalOnBooleanProperty(name = "hookbeans.harness.enabled", matchIfMissing = true)
public final class HarnessAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    Harness hookbeansHarness(UserEnvironment environment) {
        return new Harness(environment);
    }

    @Bean
    @ConditionalOnMissingBean
    HarnessHooks hookbeansHarnessHooks(Harness harness) {
        return new HarnessHooks(harness);
    }

    @Bean
    @ConditionalOnMissingBean
    HarnessCheck hookbeansHarnessCheck() {
        return new HarnessCheck();
    }
}
