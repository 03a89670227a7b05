package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnSessionStart;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.event.Context;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.test.context.ActiveProfiles;

class HooksProfileTests {

    @ConfigurationProperties("greeting")
    record GreetingProperties(String text) {}

    @ClaudeHooks
    record Greeter(GreetingProperties properties) {

        @OnSessionStart
        Context addGreeting() {
            return Context.of(properties.text());
        }
    }

    @ImportAutoConfiguration(HookbeansAutoConfiguration.class)
    static class HostWithWorkload {

        @Bean
        ApplicationRunner workload() {
            return _ -> {};
        }
    }

    static class EmptyApplication {}

    @Nested
    @ClaudeHookTest(
            value = {Greeter.class, GreetingProperties.class},
            properties = "spring.config.name=profile-test")
    @ActiveProfiles("team")
    class Slice {

        @Test
        void bindsNamedPropertiesTypeAndPrefersHooksProfile(@Autowired HookTester hooks) {
            assertThat(hooks.sessionStart()).context().isEqualTo("from hooks");
        }
    }

    @Nested
    @SpringBootTest(classes = HostWithWorkload.class, properties = "spring.liquibase.enabled=true")
    @AutoConfigureHookTester
    class WholeApplication {

        @Test
        void appliesDefaultsOfHooksCommandUnlessTestOverridesThem(@Autowired Environment environment) {
            assertThat(environment.getActiveProfiles()).contains("hooks");
            assertThat(environment.getProperty("spring.flyway.enabled")).isEqualTo("false");
            assertThat(environment.getProperty("spring.liquibase.enabled")).isEqualTo("true");
        }
    }

    @Nested
    @SpringBootTest(classes = EmptyApplication.class)
    class WithoutTester {

        @Test
        void doesNotActivateProfile(@Autowired Environment environment) {
            assertThat(environment.getActiveProfiles()).doesNotContain("hooks");
        }
    }
}
