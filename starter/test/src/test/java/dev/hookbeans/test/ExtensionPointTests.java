package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.ReportOnly;
import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookEvents;
import dev.hookbeans.dispatch.HookInterceptor;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.UnknownEvent;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.test.context.TestPropertySource;

@ClaudeHookTest({ExtensionPointTests.Policy.class, ExtensionPointTests.Extensions.class})
class ExtensionPointTests {

    static final List<String> trace = new CopyOnWriteArrayList<>();
    static final List<Observation.Context> observations = new CopyOnWriteArrayList<>();

    record Developer(String name) {}

    @ClaudeHooks
    static class Policy {

        @Autowired
        HookEvents events;

        @OnPreToolUse(matcher = "Bash")
        PreToolUse.Decision denyShell(Developer developer) {
            trace.add("hook in " + MDC.get("session"));
            return PreToolUse.deny("Not for " + developer.name());
        }

        @ReportOnly
        @OnPreToolUse(matcher = "Read")
        PreToolUse.Decision denyRead() {
            return PreToolUse.deny("Not yet");
        }

        @OnPreToolUse(matcher = "Glob")
        void publishTicket(HookCall call) {
            events.publish(call, "TicketReferenced", Map.of("ticket", "SHOP-12"));
        }

        @EventListener
        void recordTicket(UnknownEvent event) {
            trace.add(event.eventName() + " " + event.raw().path("ticket").asString());
        }
    }

    static class Extensions {

        @Bean
        HookArgumentResolver developerResolver() {
            return HookArgumentResolver.forType(
                    Developer.class, call -> new Developer(call.caller().orElse("local")));
        }

        @Bean
        @Order(2)
        HookInterceptor sessionLoggingInterceptor() {
            return (hook, call, next) -> {
                try (var _ = MDC.putCloseable("session", call.event().sessionId())) {
                    return next.call();
                }
            };
        }

        @Bean
        @Order(1)
        HookInterceptor outerInterceptor() {
            return (hook, _, next) -> {
                trace.add(hook.name() + " in " + MDC.get("session"));
                return next.call();
            };
        }

        @Bean
        ObservationRegistry observationRegistry() {
            ObservationRegistry registry = ObservationRegistry.create();
            registry.observationConfig().observationHandler(new ObservationHandler<>() {
                @Override
                public boolean supportsContext(Observation.Context context) {
                    return true;
                }

                @Override
                public void onStop(Observation.Context context) {
                    observations.add(context);
                }
            });
            return registry;
        }
    }

    @Autowired
    HookTester hooks;

    @BeforeEach
    void clearRecordings() {
        trace.clear();
        observations.clear();
    }

    @Test
    void resolverBeanPrecedesBuiltInRecordResolver() {
        assertThat(hooks.preToolUse().bash("ls")).isDenied().reason().isEqualTo("Not for local");
    }

    @Test
    void interceptorsWrapHookInOrder() {
        String session =
                hooks.preToolUse().bash("ls").send().outcome().call().event().sessionId();

        assertThat(trace).endsWith("Policy#denyShell in null", "hook in " + session);
    }

    @Test
    void hookObservationIsChildOfEventObservation() {
        assertThat(hooks.preToolUse().read("a.txt")).isUntouched().isReportedAs(DecisionType.DENY);

        assertThat(observations)
                .map(context -> context.getName()
                        + context.getLowCardinalityKeyValues().stream()
                                .map(tag -> tag.getKey() + "=" + tag.getValue())
                                .toList())
                .containsExactly(
                        "hookbeans.invocation[event=PreToolUse, hook=Policy#denyRead, outcome=would-deny]",
                        "hookbeans.event[agent=claude, event=PreToolUse, outcome=pass]");
        assertThat(observations.getFirst().getParentObservation().getContextView())
                .isSameAs(observations.getLast());
    }

    @Test
    void listenerReceivesPublishedEvent() {
        hooks.preToolUse().glob("*").send();

        assertThat(trace).contains("TicketReferenced SHOP-12");
    }

    @Test
    void failingHookInterceptorDeniesGuardedCall() {
        HookInterceptor failing = (_, _, _) -> null;
        try (HookTester tester = HookTester.of(createPassingGuard(), failing)) {
            assertThat(tester.preToolUse().bash("ls"))
                    .hasFailed(Kind.HANDLER)
                    .isDenied()
                    .reason()
                    .contains("interceptor");
        }
    }

    @Test
    void failingEventInterceptorDeniesGuardedCall() {
        HookInterceptor failing = new HookInterceptor() {
            @Override
            public Answer interceptHook(Hook hook, HookCall call, Callable<Answer> next) throws Exception {
                return next.call();
            }

            @Override
            public Answer interceptEvent(HookCall call, Supplier<Answer> next) {
                throw new IllegalStateException();
            }
        };
        try (HookTester tester = HookTester.of(createPassingGuard(), failing)) {
            assertThat(tester.preToolUse().bash("ls"))
                    .hasFailed(Kind.HANDLER)
                    .isDenied()
                    .reason()
                    .contains("interceptor");
        }
    }

    @Test
    void interceptorCannotMakeReportOnlyHookDeny() {
        HookInterceptor denying = (_, _, _) -> Answer.of(DecisionType.DENY, "No");
        try (HookTester tester = HookTester.of(createPassingGuard().asReportOnly(), denying)) {
            assertThat(tester.preToolUse().bash("ls")).isUntouched().isReportedAs(DecisionType.DENY);
        }
    }

    @Nested
    @TestPropertySource(properties = "hookbeans.report-only=true")
    class ReportOnlyApplication {

        @Test
        void enforcesNoDecision(@Autowired HookTester tester) {
            assertThat(tester.preToolUse().bash("ls")).isUntouched().isReportedAs(DecisionType.DENY);
        }

        @Test
        void tellsUserAtSessionStart(@Autowired HookTester tester) {
            assertThat(tester.sessionStart().send().outcome().response().stdout())
                    .contains("not enforced");
        }
    }

    private static Hook createPassingGuard() {
        return Hook.on(PreToolUse.class).decide(_ -> PreToolUse.pass());
    }
}
