package dev.hookbeans.beans;

import dev.hookbeans.event.EventType;
import org.springframework.core.MethodParameter;

/**
 * A parameter of a hook method.
 *
 * @param hookName such as {@code ShellPolicy#keepHistory}, for error messages
 * @param event the event that the method handles
 * @param methodParameter its annotations, generic type and bean class
 */
public record HookParameter(String hookName, EventType event, MethodParameter methodParameter) {

    public Class<?> getType() {
        return methodParameter.getParameterType();
    }
}
