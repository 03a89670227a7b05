package dev.hookbeans.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookEvents;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.store.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** As on Boot 4. The sample boot3 has the same test for Boot 3.5. */
class HookMonitoringAutoConfigurationTests {

    private static final String BOOT_3 = "org.springframework.boot.actuate";

    @TempDir
    Path home;

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(
                    AutoConfigurations.of(HookbeansAutoConfiguration.class, HookMonitoringAutoConfiguration.class))
            .withClassLoader(new FilteredClassLoader(BOOT_3))
            .withBean(UserEnvironment.class, () -> UserEnvironment.isolated(home))
            .withBean(Store.class, Store::inMemory);

    @Test
    void eachHookHasATimerForEachOutcome() {
        runner.withBean(
                        "greet",
                        Hook.class,
                        () -> Hook.on(SessionStart.class).named("greet").addContext(start -> Context.of("Hello")))
                .withBean(
                        "crash",
                        Hook.class,
                        () -> Hook.on(SessionStart.class).named("crash").observe((start, call) -> {
                            throw new IOException();
                        }))
                .run(context -> {
                    MeterRegistry meters = new SimpleMeterRegistry();
                    context.getBean(MeterBinder.class).bindTo(meters);

                    startSession(context);
                    startSession(context);

                    assertThat(context.getBean(HookEvents.class).awaitSubscribers(Duration.ofMinutes(1)))
                            .isTrue();
                    assertThat(meters.get("hookbeans.hook")
                                    .tag("event", "SessionStart")
                                    .timers())
                            .map(timer -> timer.getId().getTag("hook") + " "
                                    + timer.getId().getTag("outcome") + " " + timer.count())
                            .containsExactlyInAnyOrder("greet context 2", "crash failed 2");
                });
    }

    @Test
    void healthIsDownWhileAHookIsStuck() {
        Semaphore gate = new Semaphore(0);
        Hook hanging = Hook.on(SessionStart.class)
                .timeout(Duration.ofMillis(10))
                .observe((start, call) -> gate.acquireUninterruptibly());
        runner.withBean(Hook.class, () -> hanging).run(context -> {
            HealthIndicator indicator = context.getBean(HealthIndicator.class);
            assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
            assertThat(indicator.health().getDetails())
                    .containsEntry("hooks", 1)
                    .containsEntry("off", false);

            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> {
                        startSession(context);
                        return gate.getQueueLength() >= Limits.STUCK_CALLS;
                    });
            assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);

            gate.release(2 * Limits.STUCK_CALLS);
            await().until(() -> indicator.health().getStatus().equals(Status.UP));
        });
    }

    @Test
    void backsOffWithoutMicrometerAndActuator() {
        runner.withClassLoader(new FilteredClassLoader(BOOT_3, "org.springframework.boot.health", "io.micrometer.core"))
                .run(context -> assertThat(context)
                        .hasSingleBean(Dispatcher.class)
                        .doesNotHaveBean("hookbeansMetrics")
                        .doesNotHaveBean("hookbeansHealthIndicator"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"management.health.hookbeans.enabled=false", "management.health.defaults.enabled=false"})
    void healthCanBeTurnedOff(String property) {
        runner.withPropertyValues(property).run(context -> assertThat(context).doesNotHaveBean(HealthIndicator.class));
    }

    private void startSession(ApplicationContext context) {
        byte[] event = """
                {"hook_event_name":"SessionStart","session_id":"one","cwd":"/","source":"startup"}""".getBytes(StandardCharsets.UTF_8);
        context.getBean(Dispatcher.class)
                .dispatch(new DispatchRequest(AgentProfile.named("claude"), event, UserEnvironment.isolated(home)));
    }
}
