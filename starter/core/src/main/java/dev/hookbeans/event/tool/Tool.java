package dev.hookbeans.event.tool;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the tool whose input or response a record is, so that a hook which takes the record needs no matcher. A
 * component {@code issueKey} reads the field {@code issueKey} or {@code issue_key}.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Tool {

    /** A matcher, such as {@code mcp__jira__create_issue}. */
    String value();
}
