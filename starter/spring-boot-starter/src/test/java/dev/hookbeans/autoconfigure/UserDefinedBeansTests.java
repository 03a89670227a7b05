package dev.hookbeans.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.beans.internal.ProjectBeanScope;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookEvents;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.install.internal.protection.TamperProtectionHook;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.samples.petclinic.PetClinicHooks;

class UserDefinedBeansTests {

    @AutoClose
    private final Store store = Store.inMemory();

    private UserEnvironment environment;
    private ApplicationContextRunner runner;

    @BeforeEach
    void createRunner(@TempDir Path home) {
        environment = UserEnvironment.isolated(home);
        runner = new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(HookbeansAutoConfiguration.class))
                .withBean(UserEnvironment.class, () -> environment);
    }

    @Test
    void detectsHookBeanInSpringPackage() {
        runner.withBean(PetClinicHooks.class)
                .run(context -> assertThat(dispatch(context.getBean(Dispatcher.class), "/one")
                                .answer()
                                .reason())
                        .isEqualTo("petclinic"));
    }

    static class OrderedBeans {

        @Bean
        @Order(1)
        Hook first() {
            return createGuard("z");
        }

        @Bean
        @Order(2)
        HookProvider second() {
            return () -> List.of(createGuard("y"), createGuard("a").withOrder(4));
        }

        @Bean
        @Order(3)
        PetClinicHooks third() {
            return new PetClinicHooks();
        }
    }

    @Test
    void ordersHooksByFactoryMethod() {
        runner.withUserConfiguration(OrderedBeans.class)
                .run(context -> assertThat(dispatch(context.getBean(Dispatcher.class), "/one")
                                .answer()
                                .reason())
                        .isEqualTo("z\ny\npetclinic\na"));
    }

    static class RecordingListener {

        final List<PreToolUse> events = new CopyOnWriteArrayList<>();

        @EventListener
        void record(PreToolUse event) {
            events.add(event);
        }
    }

    @Test
    void publishesEventsOfUserDefinedStream() {
        runner.withBean(HookEvents.class).withBean(RecordingListener.class).run(context -> {
            dispatch(context.getBean(Dispatcher.class), "/one");
            context.getBean(HookEvents.class).awaitSubscribers(Duration.ofSeconds(30));

            assertThat(context.getBean(RecordingListener.class).events).hasSize(1);
        });
    }

    @Test
    void addsProtectionAndListenersToUserDefinedDispatcher() {
        runner.withBean(Dispatcher.class, () -> createDispatcher(createGuard("own")))
                .withBean(RecordingListener.class)
                .run(context -> {
                    Dispatcher dispatcher = context.getBean(Dispatcher.class);
                    dispatch(dispatcher, "/one");
                    dispatcher.events().awaitSubscribers(Duration.ofSeconds(30));

                    assertThat(dispatcher.hooks()).extracting(Hook::name).contains(TamperProtectionHook.NAME, "own");
                    assertThat(context.getBean(RecordingListener.class).events).hasSize(1);
                });
    }

    @ClaudeHooks
    static class UnreadableState {

        @OnPreToolUse
        void observe(SessionState<List<Runnable>> tasks) {}
    }

    @Test
    void failsStartupForStateThatCannotBeReadBack() {
        runner.withBean(UnreadableState.class)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContainingAll("UnreadableState#observe", "Runnable is abstract and not sealed"));
    }

    @Test
    void keepsProjectBeansOfRunningHook() throws IOException {
        ProjectBeanScope scope = new ProjectBeanScope(null);
        List<Path> destroyed = new CopyOnWriteArrayList<>();
        try (Dispatcher others = createDispatcher(Hook.on(PreToolUse.class)
                        .observe((_, call) ->
                                scope.registerDestructionCallback("bean", () -> destroyed.add(call.projectRoot()))));
                Dispatcher slow = createDispatcher(Hook.on(PreToolUse.class).observe((_, call) -> {
                    scope.registerDestructionCallback("bean", () -> destroyed.add(call.projectRoot()));
                    for (int index = 0; index < Limits.OPEN_PROJECTS; index++) {
                        dispatch(others, "/other" + index);
                    }
                }))) {
            dispatch(slow, "/slow");
        }

        assertThat(destroyed).containsExactly(Path.of("/other0"));
    }

    @Test
    void runsRemainingDestructorsAfterOneThrows() {
        ProjectBeanScope scope = new ProjectBeanScope(Path.of("/one"));
        List<String> destroyed = new CopyOnWriteArrayList<>();
        for (String name : List.of("dependency", "dependent")) {
            scope.registerDestructionCallback(name, () -> {
                destroyed.add(name);
                throw new IllegalStateException(name);
            });
        }

        scope.destroy();

        assertThat(destroyed).containsExactly("dependent", "dependency");
    }

    private static Hook createGuard(String name) {
        return Hook.on(PreToolUse.class).named(name).decide(_ -> PreToolUse.deny(name));
    }

    private Dispatcher createDispatcher(Hook hook) {
        return new Dispatcher(List.of(hook), store, DispatchOptions.of("test"));
    }

    private Outcome dispatch(Dispatcher dispatcher, String project) throws IOException {
        byte[] payload =
                Files.readAllBytes(RepositoryFiles.resolveFile("src/rig/payloads/claude/PreToolUse-Bash.json"));
        return dispatcher.dispatch(new DispatchRequest(
                AgentProfile.named("claude"), payload, environment.with("CLAUDE_PROJECT_DIR", project)));
    }
}
