package dev.hookbeans.event;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The payload field that an event's matcher tests. The agent ignores the matcher of an event without one. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@interface MatcherField {
    String value();
}
