package dev.hookbeans.test;

import dev.hookbeans.command.internal.HooksProfileConfigurer;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.test.context.support.TestPropertySourceUtils;

/** Starts the application of a test that has a {@link HookTester} with the profile and rules of a hooks command. */
abstract class HooksProfileListener implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {

    /** The property that {@link AutoConfigureHookTester} sets, so that other tests are unaffected. */
    static final String MARKER = "hookbeans.test.hooks-profile";

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        if (event.getEnvironment().containsProperty(MARKER)) {
            configureApplication(event.getSpringApplication(), event);
        }
    }

    abstract void configureApplication(SpringApplication application, ApplicationEnvironmentPreparedEvent event);

    /** Runs before the configuration files are loaded. */
    static final class ProfileActivator extends HooksProfileListener {

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE + 1;
        }

        @Override
        void configureApplication(SpringApplication application, ApplicationEnvironmentPreparedEvent event) {
            application.setAdditionalProfiles(Stream.concat(
                            application.getAdditionalProfiles().stream(), Stream.of(HooksProfileConfigurer.PROFILE))
                    .toArray(String[]::new));
        }
    }

    /**
     * Runs after the configuration files are loaded. The test's own properties have the precedence of command-line
     * properties.
     */
    static final class RuleApplier extends HooksProfileListener {

        @Override
        public int getOrder() {
            return HooksProfileConfigurer.ORDER;
        }

        @Override
        void configureApplication(SpringApplication application, ApplicationEnvironmentPreparedEvent event) {
            HooksProfileConfigurer configurer = new HooksProfileConfigurer(
                    application.getWebApplicationType() != WebApplicationType.NONE,
                    Set.of(TestPropertySourceUtils.INLINED_PROPERTIES_PROPERTY_SOURCE_NAME));
            configurer.onApplicationEvent(event);
            application.addInitializers(context -> context.addBeanFactoryPostProcessor(configurer));
        }
    }
}
