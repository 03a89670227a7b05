package dev.hookbeans.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;
import org.springframework.stereotype.Component;

/**
 * Marks a component whose methods handle agent events, as {@code @Controller} does for requests. The methods are called
 * concurrently and for multiple projects. See {@link OnEvent} for their parameters and return types.
 */
@Documented
@Component
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface ClaudeHooks {

    /** The bean's name. */
    @AliasFor(annotation = Component.class)
    String value() default "";
}
