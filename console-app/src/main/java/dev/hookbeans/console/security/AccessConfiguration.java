package dev.hookbeans.console.security;

import dev.hookbeans.console.projects.ProjectRegistry;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.servlet.ConfigurableServletWebServerFactory;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.csrf.CsrfFilter;

/** Restricts the console to signed-in requests on the loopback interface. */
@Configuration(proxyBeanMethods = false)
class AccessConfiguration {

    private static final int DEFAULT_PORT = 4665;

    @Bean
    SecurityFilterChain securityFilterChain(HttpSecurity http, ProjectRegistry projects) {
        return http.addFilterBefore(new LocalRequestFilter(), CsrfFilter.class)
                .addFilterAfter(new ProjectUrlFilter(projects), AuthorizationFilter.class)
                .authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(SignInController.PATH, "/assets/**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                        (request, response, e) -> response.sendError(HttpServletResponse.SC_UNAUTHORIZED)))
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /** Sets the address in code, so that a property meant for another Spring application cannot expose the console. */
    @Bean
    WebServerFactoryCustomizer<ConfigurableServletWebServerFactory> loopbackAddressCustomizer(Environment properties) {
        return server -> {
            server.setAddress(InetAddress.getLoopbackAddress());
            server.setContextPath("");
            if (!properties.containsProperty("server.port")) {
                server.setPort(isPortFree(DEFAULT_PORT) ? DEFAULT_PORT : 0);
            }
        };
    }

    /** Sets a unique session cookie name for this console, because cookies are not isolated by port. */
    @Bean
    ServletContextInitializer sessionCookieName() {
        return context -> context.getSessionCookieConfig()
                .setName("hookbeans-" + SignInController.generateToken().substring(0, 8));
    }

    private static boolean isPortFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException _) {
            return false;
        }
    }
}
