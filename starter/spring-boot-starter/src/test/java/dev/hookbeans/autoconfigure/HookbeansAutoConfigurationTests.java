package dev.hookbeans.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.ProjectScope;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.beans.internal.HookBeanDetector;
import dev.hookbeans.beans.internal.ProjectBeanScope;
import dev.hookbeans.daemon.internal.PublishedRelayServer;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.EventListener;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class HookbeansAutoConfigurationTests {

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
    void addsNoServerMapperOrDataSource() {
        runner.run(context -> assertThat(context)
                .hasSingleBean(Dispatcher.class)
                .doesNotHaveBean(PublishedRelayServer.class)
                .doesNotHaveBean(ObjectMapper.class)
                .doesNotHaveBean(DataSource.class));
        assertThat(environment.stateDir()).doesNotExist();
    }

    @Test
    void publishesEndpointWhileListenerIsEnabled() {
        runner.withPropertyValues("hookbeans.listener.enabled=true")
                .run(context -> assertThat(context.getBean(ApplicationIdentity.class)
                                .application()
                                .findRunningEndpoint())
                        .isPresent());
        assertThat(environment.stateDir().resolve("apps/application/endpoint")).doesNotExist();
    }

    @ClaudeHooks
    @ProjectScope
    static class ProjectScopedBean {

        private final ClaudeProject injected;
        private int calls;

        ProjectScopedBean(ClaudeProject injected) {
            this.injected = injected;
        }

        @OnPreToolUse(matcher = "${tools:Bash}")
        PreToolUse.Decision evaluate(
                BashInput bash, ClaudeProject parameter, JsonNode raw, SessionState<List<String>> seen) {
            int inSession = seen.update(List.of(), earlier -> earlier.isEmpty() ? List.of("a") : List.of("a", "b"))
                    .size();
            return PreToolUse.deny("%s %s %d %d %s"
                    .formatted(injected.root(), parameter.root(), ++calls, inSession, raw.has("effort")));
        }
    }

    @Test
    void createsScopedBeansPerProject() {
        runner.withUserConfiguration(ProjectScopedBean.class)
                .withPropertyValues("hookbeans.project.dir=/elsewhere")
                .run(context -> {
                    assertThat(dispatchForReason(context, "/one")).isEqualTo("/one /one 1 1 true");
                    assertThat(dispatchForReason(context, "/two")).isEqualTo("/two /two 1 2 true");
                    assertThat(dispatchForReason(context, "/one")).isEqualTo("/one /one 2 2 true");
                    assertThat(context.getBean(ClaudeProject.class).root()).hasToString("/elsewhere");
                });
    }

    @Test
    void throwsOutsideEventWithoutDefaultProject() {
        runner.withBean(ProjectBeanScope.class, () -> new ProjectBeanScope(null))
                .run(context -> assertThatRuntimeException()
                        .isThrownBy(() -> context.getBean(ClaudeProject.class).root())
                        .havingRootCause()
                        .withMessageContaining("only in a hook or an event listener"));
    }

    interface GuardInterface {
        PreToolUse.Decision evaluate();
    }

    @ClaudeHooks
    static class PassingGuard implements GuardInterface {

        @Override
        @OnPreToolUse
        public PreToolUse.Decision evaluate() {
            return PreToolUse.pass();
        }
    }

    @Test
    void invokesProxiedBeanThroughAdvice() {
        for (boolean subclass : List.of(true, false)) {
            ProxyFactory proxy = new ProxyFactory(new PassingGuard());
            proxy.setProxyTargetClass(subclass);
            proxy.addAdvice((MethodInterceptor) call -> PreToolUse.deny("advised"));

            runner.withBean(GuardInterface.class, () -> (GuardInterface) proxy.getProxy())
                    .run(context ->
                            assertThat(dispatchForReason(context, "/one")).isEqualTo("advised"));
        }
    }

    @Test
    void detectsHookBean() {
        runner.withBean(Hook.class, () -> Hook.on(PreToolUse.class).decide(event -> PreToolUse.deny("lambda")))
                .run(context -> assertThat(dispatchForReason(context, "/one")).isEqualTo("lambda"));
    }

    static class UnannotatedBean {

        @OnPreToolUse
        void look() {}
    }

    @Test
    void failsStartupForHookMethodOnUnannotatedBean() {
        runner.withBean(UnannotatedBean.class)
                .run(context -> assertThat(new HookDefinitionFailureAnalyzer().analyze(context.getStartupFailure()))
                        .satisfies(analysis ->
                                assertThat(analysis.getDescription()).startsWith("UnannotatedBean#look"))
                        .satisfies(analysis -> assertThat(analysis.getAction()).contains("@ClaudeHooks")));
    }

    static class RecordingListener {

        final List<String> seen = new CopyOnWriteArrayList<>();
        private final ClaudeProject project;

        RecordingListener(ClaudeProject project) {
            this.project = project;
        }

        @EventListener
        void on(PreToolUse event) {
            seen.add(event.toolName() + " in " + project.root());
        }
    }

    @Test
    void subscribesEventListenerAndBindsItsProject() {
        runner.withBean(RecordingListener.class).run(context -> {
            dispatchForReason(context, "/one");

            await().until(() -> context.getBean(RecordingListener.class).seen.equals(List.of("Bash in /one")));
            assertThat(new HookBeanDetector(context.getBeanFactory()).findListenerEvents())
                    .containsExactly(EventType.named("PreToolUse"));
        });
    }

    @Test
    void propertiesHaveMetadataForIdes() throws IOException {
        // By path, since the test classes have a resource of the same name.
        assertThat(Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")))
                .contains("hookbeans.listener.enabled", "hookbeans.project.dir", "How long one hook may take");
    }

    private String dispatchForReason(ApplicationContext context, String project) throws IOException {
        byte[] payload =
                Files.readAllBytes(RepositoryFiles.resolveFile("src/rig/payloads/claude/PreToolUse-Bash.json"));
        return context.getBean(Dispatcher.class)
                .dispatch(new DispatchRequest(
                        AgentProfile.named("claude"), payload, environment.with("CLAUDE_PROJECT_DIR", project)))
                .answer()
                .reason();
    }
}
