package dev.hookbeans.annotation;

import dev.hookbeans.dispatch.OnFailure;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method of a {@link ClaudeHooks} bean handle an event. Each known event has a shorthand, such as
 * {@link OnPreToolUse}; use this one for an event that is newer than this library. A method may have several.
 *
 * <p>Parameters are resolved by type: the event, a typed tool input or response, a custom record for a tool's input,
 * {@code ShellScript} for every shell command, {@code ClaudeProject}, {@code SessionState<T>}, {@code HookCall},
 * or {@code JsonNode} for the raw payload.
 *
 * <p>The return type determines what the method may do: the event's {@code Decision}, {@code PreToolUse.Rewrite},
 * {@code Context}, or {@code void}. Methods run by {@code @Order}, then by name; rewrites run first.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface OnEvent {

    /** The event's name in Claude Code. */
    String value();

    /**
     * Names joined by {@code |}, or a JavaScript regular expression; each event documents the field that it tests.
     * Defaults to the tool of a typed parameter, or else matches everything.
     */
    String matcher() default "";

    /** The failure policy. By default a failed guard denies the call, and any other failed hook passes. */
    OnFailure onFailure() default OnFailure.DEFAULT;

    /** The method's timeout, such as {@code 90s}. Defaults to {@code hookbeans.timeout}. */
    String timeout() default "";
}
