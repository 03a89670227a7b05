package dev.hookbeans.acceptance.quota;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import org.springframework.boot.SpringBootVersion;
import org.springframework.test.context.TestContextManager;

/** Runs a slice test without a JUnit launcher, and prints the version of Spring Boot that it ran on. */
@ClaudeHookTest(QuotaApplication.StateGuard.class)
public class SliceLauncher {

    public static void main(String[] args) {
        HookTester hooks = new TestContextManager(SliceLauncher.class)
                .getTestContext()
                .getApplicationContext()
                .getBean(HookTester.class);

        assertThat(hooks.preToolUse().bash("ls")).isDenied().reason().isEqualTo("hooks Running[command=ls]");
        System.out.println("Passed on " + SpringBootVersion.getVersion());
    }
}
