package dev.hookbeans.test;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.beans.internal.ProjectBeanScope;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.store.Store;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;

/** Replaces every bean that would access real configuration or state, regardless of the properties. */
@TestConfiguration(proxyBeanMethods = false)
class HookTesterConfiguration {

    @Bean
    static Sandbox hookbeansSandbox() {
        return Sandbox.create();
    }

    @Bean
    static ProjectBeanScope hookbeansSandboxProjects(Sandbox sandbox) {
        return new ProjectBeanScope(sandbox.project().root());
    }

    @Bean
    @Primary
    UserEnvironment hookbeansSandboxEnvironment(Sandbox sandbox) {
        return sandbox.environment();
    }

    @Bean
    @Primary
    Store hookbeansSandboxStore() {
        return Store.inMemory();
    }

    @Bean
    @Primary
    ApplicationIdentity hookbeansSandboxApplication(Sandbox sandbox) {
        return new ApplicationIdentity(
                new HookInstallation(HookTester.APPLICATION, sandbox.environment()), "test", null);
    }

    @Bean
    HookTester hookTester(Dispatcher dispatcher, Sandbox sandbox) {
        return HookTester.of(dispatcher, sandbox);
    }

    /** Resets the files, project-scoped beans and session after each test, because the context is cached. */
    static final class ResetTestExecutionListener implements TestExecutionListener {

        @Override
        public void afterTestMethod(TestContext test) {
            if (test.hasApplicationContext()) {
                test.getApplicationContext().getBean(ProjectBeanScope.class).destroy();
                test.getApplicationContext().getBean(Sandbox.class).reset();
            }
        }
    }
}
