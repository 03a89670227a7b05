package dev.hookbeans.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestExecutionListeners;
import org.springframework.test.context.TestPropertySource;

/**
 * Adds a {@link HookTester} to a {@code @SpringBootTest}, and redirects the home, project and store to a
 * {@link Sandbox}. Each test starts with an empty sandbox and a new session. The {@code hooks} profile is active,
 * with the same precedence and defaults as under a {@code hooks} command.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Import(HookTesterConfiguration.class)
@TestPropertySource(locations = "classpath:dev/hookbeans/test/hooks-profile.properties")
@TestExecutionListeners(
        listeners = HookTesterConfiguration.ResetTestExecutionListener.class,
        mergeMode = TestExecutionListeners.MergeMode.MERGE_WITH_DEFAULTS)
@ResourceLock("dev.hookbeans.test.Sandbox") // Tests that share a context share its sandbox, so they run serially.
public @interface AutoConfigureHookTester {}
