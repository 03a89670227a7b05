package dev.hookbeans.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a hook method, or all of a class, without enforcing its decisions: the call continues, and the journal records
 * {@code would-deny}, {@code would-rewrite} and so on. Use it to measure a new rule before enabling it.
 */
@Documented
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface ReportOnly {}
