package dev.hookbeans.annotation;

import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Stop;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/** Handles {@link Stop}. See {@link OnEvent} for the attributes, parameters and return types. */
@Documented
@OnEvent(EventType.STOP)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface OnStop {

    @AliasFor(annotation = OnEvent.class)
    String matcher() default "";

    @AliasFor(annotation = OnEvent.class)
    OnFailure onFailure() default OnFailure.DEFAULT;

    @AliasFor(annotation = OnEvent.class)
    String timeout() default "";
}
