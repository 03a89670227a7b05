package dev.hookbeans.http;

import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.autoconfigure.HookbeansProperties;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.beans.internal.HookBeanDetector;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook.DefinitionException;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/** Mounts the dispatcher on the host's server when {@code hookbeans.http.enabled} is true, never unauthenticated. */
@AutoConfiguration(before = HookbeansAutoConfiguration.class)
@ConditionalOnProperty(name = "hookbeans.http.enabled", havingValue = "true")
@EnableConfigurationProperties(HookHttpProperties.class)
public class HookHttpAutoConfiguration {

    /**
     * Creates the dispatch options for remote callers, who can neither read this machine's log nor switch its hooks
     * off.
     */
    @Bean
    @ConditionalOnMissingBean
    DispatchOptions hookbeansRemoteDispatchOptions(HookbeansProperties properties, ApplicationIdentity identity) {
        return new DispatchOptions(
                identity.application().name(),
                properties.timeout(),
                properties.stopBlockLimit(),
                "Do not work around this; tell the user to report it to whoever runs the policy server.");
    }

    @Bean
    @Lazy(false)
    CallerAuthenticator hookbeansCallers(
            HookHttpProperties properties, ConfigurableListableBeanFactory beans, Dispatcher dispatcher) {
        if (!beans.containsBean("hookbeansHttpMapping")) {
            throw new DefinitionException(
                    "hookbeans.http.enabled is true, but this is no Spring MVC application.",
                    "Add spring-boot-starter-webmvc (spring-boot-starter-web on Boot 3).");
        }
        List<String> local = new HookBeanDetector(beans).findProjectDependentHooks();
        if (!local.isEmpty()) {
            throw new DefinitionException(
                    String.join(", ", local) + " cannot serve remote agents: it needs the project's files, which are"
                            + " on the caller's machine, and a remote event's paths are never opened here.",
                    "Use only the event's fields, or move that hook to a locally installed application.");
        }
        if (properties.eventsPerSecond() < 1) {
            throw new DefinitionException(
                    "hookbeans.http.events-per-second must be at least 1, but was " + properties.eventsPerSecond()
                            + ".",
                    "Set a positive value.");
        }
        return new CallerAuthenticator(properties.tokens(), beans.containsBean("springSecurityFilterChain"));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(DispatcherServlet.class)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class WebMvcConfiguration {

        @Bean
        SimpleUrlHandlerMapping hookbeansHttpMapping(
                Dispatcher dispatcher, CallerAuthenticator callers, HookHttpProperties properties) {
            HookEndpoint endpoint = new HookEndpoint(dispatcher, callers, properties.eventsPerSecond());
            return new SimpleUrlHandlerMapping(Map.of(HookEndpoint.PATH, endpoint), Ordered.HIGHEST_PRECEDENCE);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(WebSecurityCustomizer.class)
    static class SecurityConfiguration {

        /**
         * Excludes token requests from the host's security filters, which would reject them. A separate filter chain
         * would replace Boot's default one.
         */
        @Bean
        WebSecurityCustomizer hookbeansTokensBypassSecurity(HookHttpProperties properties) {
            return security -> {
                if (!properties.tokens().isEmpty()) {
                    security.ignoring().requestMatchers(HookEndpoint.PATH);
                }
            };
        }
    }
}
