package dev.hookbeans.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.store.Store;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.mock.web.MockServletContext;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.test.web.servlet.request.MockHttpServletRequestBuilder;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

class HookHttpTests {

    private static final AutoConfigurations HOOKBEANS =
            AutoConfigurations.of(HookbeansAutoConfiguration.class, HookHttpAutoConfiguration.class);

    private final WebApplicationContextRunner unauthenticated = new WebApplicationContextRunner()
            .withConfiguration(HOOKBEANS)
            .withUserConfiguration(Mvc.class)
            .withBean(CountingHook.class)
            .withBean(Store.class, Store::inMemory)
            .withBean(UserEnvironment.class, () -> UserEnvironment.isolated(Path.of("target/no-home")))
            .withPropertyValues("hookbeans.http.enabled=true");
    private final WebApplicationContextRunner server = unauthenticated.withPropertyValues(
            "hookbeans.http.tokens.shop=old-token,new-token", "hookbeans.http.tokens.bank=bank-token");

    @EnableWebMvc
    @Configuration(proxyBeanMethods = false)
    static class Mvc {}

    @ClaudeHooks
    static class CountingHook {

        @OnPreToolUse
        PreToolUse.Decision count(BashInput bash, SessionState<Integer> calls, HookCall call) {
            return bash.command().equals("open")
                    ? PreToolUse.deny("in " + call.projectRoot())
                    : PreToolUse.deny(call.caller().orElseThrow() + " " + calls.update(0, count -> count + 1));
        }
    }

    @Test
    void keepsSessionsPerCallerAcrossTokenRotation() {
        server.run(context -> {
            assertThat(sendForBody(context, createEventRequest("old-token", "ls")))
                    .contains("shop 1");
            assertThat(sendForBody(context, createEventRequest("bank-token", "ls")))
                    .contains("bank 1");
            assertThat(sendForBody(context, createEventRequest("new-token", "ls")))
                    .contains("shop 2");
            assertThat(context.getBean(Store.class).journal().findLatest(Map.of(), 9))
                    .extracting(
                            row -> row.entry().session() + " in " + row.entry().project())
                    .containsExactly(
                            "shop/same in /their/project",
                            "bank/same in /their/project",
                            "shop/same in /their/project");
        });
    }

    @Test
    void rejectsRequestWithoutValidTokenOrAgent() {
        server.run(context -> {
            assertThat(sendForStatus(context, createEventRequest("wrong", "ls")))
                    .isEqualTo(401);
            assertThat(sendForStatus(context, post("/hookbeans/hooks/claude"))).isEqualTo(401);
            assertThat(sendForStatus(
                            context, createEventRequest("old-token", "ls").header("Origin", "http://localhost")))
                    .isEqualTo(403);
            assertThat(sendForStatus(
                            context, post("/hookbeans/hooks/eliza").header("Authorization", "Bearer old-token")))
                    .isEqualTo(404);
            assertThat(context.getBean(Store.class).journal().findLatest(Map.of(), 9))
                    .isEmpty();
        });
    }

    @Test
    void deniesInvalidGuardedInputAndOtherwiseReturns400() {
        server.run(context -> {
            assertThat(sendForBody(context, createEventRequest("old-token", "x".repeat(Limits.EVENT_BYTES))))
                    .contains("deny", "larger than 16 MiB");
            assertThat(sendForBody(context, createEventRequest("old-token", "").content("{")))
                    .contains("deny", "cut off");
            assertThat(sendForStatus(
                            context,
                            createEventRequest("old-token", "")
                                    .queryParam("event", "Stop")
                                    .content("{")))
                    .isEqualTo(400);
        });
    }

    @Test
    void remoteEventHasNoProjectRoot() {
        server.run(context -> assertThat(sendForBody(context, createEventRequest("old-token", "open")))
                .contains("never opened"));
    }

    @Test
    void limitsRatePerCaller() {
        server.withPropertyValues("hookbeans.http.events-per-second=1").run(context -> {
            int sent = 0;
            while (sendForStatus(context, createEventRequest("old-token", "ls")) != 429) {
                assertThat(++sent).isLessThan(100);
            }
            assertThat(sendForStatus(context, createEventRequest("bank-token", "ls")))
                    .isEqualTo(200);
        });
    }

    @ClaudeHooks
    record BarrierHook(CyclicBarrier everyone) {

        @OnPreToolUse
        PreToolUse.Decision await() throws Exception {
            everyone.await();
            return PreToolUse.pass();
        }
    }

    @Test
    void chargesChunkedBodiesByActualSize() {
        int requestCount = 8;
        server.withBean(BarrierHook.class, () -> new BarrierHook(new CyclicBarrier(requestCount)))
                .run(context -> {
                    Callable<String> call = () -> postChunked(context, "x".repeat(200_000));
                    ExecutorService threads = Executors.newCachedThreadPool();
                    try {
                        for (Future<String> answer : threads.invokeAll(Collections.nCopies(requestCount, call))) {
                            assertThat(answer.get()).containsPattern("shop \\d").doesNotContain("could not be checked");
                        }
                    } finally {
                        threads.shutdown();
                    }
                    for (int i = 0; i <= Limits.CALLER_BYTES / Limits.EVENT_BYTES; i++) {
                        assertThat(postChunked(context, "x".repeat(Limits.EVENT_BYTES)))
                                .contains("larger than 16 MiB");
                    }
                });
    }

    private static String postChunked(WebApplicationContext context, String command) throws Exception {
        var request =
                new HttpServletRequestWrapper(
                        createEventRequest("old-token", command).buildRequest(new MockServletContext())) {
                    @Override
                    public long getContentLengthLong() {
                        return -1;
                    }

                    // The mock's input stream does not implement non-blocking reads.
                    @Override
                    public boolean isAsyncSupported() {
                        return false;
                    }
                };
        Map<String, ?> endpoints = context.getBean("hookbeansHttpMapping", SimpleUrlHandlerMapping.class)
                .getUrlMap();
        MockHttpServletResponse response = new MockHttpServletResponse();
        ((HookEndpoint) Objects.requireNonNull(endpoints.get(HookEndpoint.PATH))).handleRequest(request, response);
        return response.getContentAsString();
    }

    @Test
    void rateLimiterRefillsAndLimitsBytesInFlight() {
        AtomicLong now = new AtomicLong();
        RateLimiter limiter = new RateLimiter(1, now::get);

        assertThat(limiter.tryAcquire(Limits.CALLER_BYTES)).isTrue();
        assertThat(limiter.tryAcquire(1)).isFalse();
        limiter.release(Limits.CALLER_BYTES);
        assertThat(limiter.tryAcquire(1)).isTrue();
        assertThat(limiter.tryAcquire(1)).isFalse();
        now.set(1_000_000_000);
        assertThat(limiter.tryAcquire(1)).isTrue();
    }

    @Test
    void failsStartupWithoutValidAuthentication() {
        assertStartupFails(unauthenticated, "nothing would authenticate");
        assertStartupFails(unauthenticated.withPropertyValues("hookbeans.http.tokens.shop="), "is empty");
        assertStartupFails(unauthenticated.withPropertyValues("hookbeans.http.tokens.shop=${UNSET_TOKEN}"), "not set");
        assertStartupFails(server.withPropertyValues("hookbeans.http.tokens.third=bank-token"), "the same token");
    }

    @Test
    void failsStartupWithoutWebServer() {
        new ApplicationContextRunner()
                .withConfiguration(HOOKBEANS)
                .withPropertyValues("hookbeans.http.enabled=true", "hookbeans.http.tokens.shop=token")
                .run(context -> assertThat(context).getFailure().hasMessageContaining("no Spring MVC application"));
    }

    @ClaudeHooks
    static class ProjectParameterHook {

        @OnStop
        void look(ClaudeProject project) {}
    }

    record ProjectDependentBean(ClaudeProject project) {}

    @ClaudeHooks
    record IndirectProjectHook(ProjectDependentBean reader) {

        @OnStop
        void look() {}
    }

    @Test
    void failsStartupForProjectDependentHook() {
        assertStartupFails(
                server.withBean(ProjectParameterHook.class), "ProjectParameterHook#look cannot serve remote agents");
        assertStartupFails(
                server.withBean(ProjectDependentBean.class).withBean(IndirectProjectHook.class),
                "IndirectProjectHook#look cannot serve");
    }

    @EnableWebSecurity
    @Configuration(proxyBeanMethods = false)
    static class HostSecurity {

        @Bean
        InMemoryUserDetailsManager users() {
            return new InMemoryUserDetailsManager(
                    User.withUsername("team").password("{noop}secret").build());
        }

        @Bean
        SecurityFilterChain chain(HttpSecurity http) {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                    .csrf(csrf -> csrf.ignoringRequestMatchers("/hookbeans/hooks/*"))
                    .httpBasic(Customizer.withDefaults())
                    .build();
        }
    }

    @Test
    void requiresPrincipalFromHostSecurity() {
        unauthenticated.withUserConfiguration(HostSecurity.class).run(context -> {
            assertThat(sendForBody(context, createEventRequest("ls").header("Authorization", "Basic dGVhbTpzZWNyZXQ=")))
                    .contains("team 1");
            assertThat(sendForStatus(context, createEventRequest("ls"))).isEqualTo(401);
        });
    }

    @EnableWebSecurity
    @Configuration(proxyBeanMethods = false)
    static class StrictSecurity {

        @Bean
        SecurityFilterChain chain(HttpSecurity http) {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().denyAll())
                    .build();
        }
    }

    @Test
    void tokensBypassHostSecurityOnlyForHookEndpoint() {
        server.withUserConfiguration(StrictSecurity.class).run(context -> {
            assertThat(sendForBody(context, createEventRequest("old-token", "ls")))
                    .contains("shop 1");
            assertThat(sendForStatus(context, createEventRequest("wrong", "ls")))
                    .isEqualTo(401);
            assertThat(sendForStatus(context, post("/orders").header("Authorization", "Bearer old-token")))
                    .isEqualTo(403);
        });
    }

    private static void assertStartupFails(WebApplicationContextRunner runner, String expectedMessage) {
        runner.run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(expectedMessage));
    }

    private static MockHttpServletRequestBuilder createEventRequest(String token, String command) {
        return createEventRequest(command).header("Authorization", "Bearer " + token);
    }

    private static MockHttpServletRequestBuilder createEventRequest(String command) {
        return post("/hookbeans/hooks/claude").content("""
                {"session_id":"same","cwd":"/their/project","hook_event_name":"PreToolUse","tool_name":"Bash",
                 "tool_input":{"command":"%s"}}""".formatted(command));
    }

    private static int sendForStatus(WebApplicationContext context, MockHttpServletRequestBuilder request)
            throws Exception {
        return send(context, request).getStatus();
    }

    private static String sendForBody(WebApplicationContext context, MockHttpServletRequestBuilder request)
            throws Exception {
        return send(context, request).getContentAsString();
    }

    private static MockHttpServletResponse send(WebApplicationContext context, MockHttpServletRequestBuilder request)
            throws Exception {
        return MockMvcBuilders.webAppContextSetup(context)
                .addFilters(
                        context.getBeanProvider(Filter.class).stream().limit(1).toArray(Filter[]::new))
                .build()
                .perform(request)
                .andReturn()
                .getResponse();
    }
}
