package dev.hookbeans.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Binds a record to a YAML file of the event's project, as {@code @ConfigurationProperties} does for the application. A
 * hook takes the record as a parameter. The file is reloaded when it changes; if it is missing, the record has its
 * defaults. If it is invalid the hook fails, so a guard denies the call.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface ProjectProperties {

    /** The file's path relative to the project root, such as {@code .hookbeans/tickets.yaml}. */
    String value();
}
