package dev.hookbeans.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.core.annotation.AliasFor;

/**
 * Scopes a bean to one instance per project. In a hook or an event listener, the current project is that of the event.
 * Elsewhere it is {@code hookbeans.project.dir}; under {@code hooks serve} no such default exists, and using the bean
 * throws an exception.
 */
@Documented
@Scope(ProjectScope.NAME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface ProjectScope {

    /** The name under which the scope is registered. */
    String NAME = "claudeProject";

    /** The proxy mode. The default class-based proxy lets a singleton inject a project-scoped bean. */
    @AliasFor(annotation = Scope.class)
    ScopedProxyMode proxyMode() default ScopedProxyMode.TARGET_CLASS;
}
