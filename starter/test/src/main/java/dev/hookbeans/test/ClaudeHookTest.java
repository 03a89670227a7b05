package dev.hookbeans.test;

import dev.hookbeans.annotation.ClaudeHooks;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.BootstrapWith;
import org.springframework.test.context.TestPropertySource;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/**
 * A test slice for hook beans, with a {@link HookTester} to autowire. It loads only the application's properties and
 * the specified classes; supply their dependencies with {@code @MockitoBean} or {@code @Import}.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(SpringExtension.class)
@BootstrapWith(HookSliceBootstrapper.class)
@ImportAutoConfiguration
@AutoConfigureHookTester
public @interface ClaudeHookTest {

    /** Hook beans, and any components, configurations or {@code @ConfigurationProperties} types that they need. By default, every {@link ClaudeHooks} bean. */
    Class<?>[] value() default {};

    /** Properties in the form {@code key=value}. */
    @AliasFor(annotation = TestPropertySource.class)
    String[] properties() default {};
}
