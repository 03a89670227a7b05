package dev.hookbeans.annotation;

import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.event.EventKind;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Handles a kind of event, such as every change to a file, without naming the event or the tools. See {@link OnEvent}
 * for the other attributes, the parameters and the return types, which are those of the kind's event.
 */
@Documented
@OnEvent("")
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface OnKind {

    EventKind value();

    @AliasFor(annotation = OnEvent.class)
    OnFailure onFailure() default OnFailure.DEFAULT;

    @AliasFor(annotation = OnEvent.class)
    String timeout() default "";
}
