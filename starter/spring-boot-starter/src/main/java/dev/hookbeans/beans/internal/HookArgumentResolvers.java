package dev.hookbeans.beans.internal;

import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.beans.HookParameter;
import dev.hookbeans.dispatch.Hook.DefinitionException;
import dev.hookbeans.dispatch.Hook.Handler;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.shell.ShellScript;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;

/** The application's argument resolvers, followed by the built-in ones. */
final class HookArgumentResolvers {

    /** Supplies a tool's input or response, from whose {@code type} the hook's matcher follows. */
    record ToolArgument(Class<?> type) implements Handler<HookCall, Object> {

        @Override
        public Object apply(HookCall call) {
            return call.tool(type);
        }
    }

    private final List<HookArgumentResolver> resolvers;

    HookArgumentResolvers(List<HookArgumentResolver> customResolvers, Function<HookCall, ClaudeProject> projects) {
        resolvers = new ArrayList<>(customResolvers);
        resolvers.addAll(List.of(
                HookArgumentResolvers::bindEvent,
                HookArgumentResolver.forType(HookCall.class, call -> call),
                HookArgumentResolver.forType(ProcessRunner.class, HookCall::processRunner),
                HookArgumentResolver.forType(ClaudeProject.class, projects::apply),
                HookArgumentResolver.forType(
                        JsonNode.class, call -> call.event().raw()),
                HookArgumentResolvers::bindSessionState,
                new ProjectPropertiesResolver(),
                HookArgumentResolvers::bindTool));
    }

    /** Returns the function of the first resolver that supports {@code parameter}. */
    Handler<HookCall, ?> bindParameter(HookParameter parameter) {
        for (HookArgumentResolver resolver : resolvers) {
            Optional<Handler<HookCall, ?>> function = resolver.bindParameter(parameter);
            if (function.isPresent()) {
                return function.get();
            }
        }
        throw new DefinitionException(
                parameter.hookName() + " takes " + parameter.getType().getName() + ", which no event supplies.",
                "Take the event, a tool's input or response, ShellScript, ClaudeProject, ProcessRunner, SessionState<T>, HookCall or "
                        + JsonNode.class.getName() + ". Inject other beans through the constructor, or declare a"
                        + " HookArgumentResolver bean.");
    }

    private static Optional<Handler<HookCall, ?>> bindEvent(HookParameter parameter) {
        Class<?> type = parameter.getType();
        EventType event = parameter.event();
        if (!HookEvent.class.isAssignableFrom(type)) {
            return Optional.empty();
        }
        if (!type.isAssignableFrom(event.eventClass())) {
            throw new DefinitionException(
                    parameter.hookName() + " handles " + event.name() + " but takes " + type.getSimpleName() + ".",
                    "Take " + event.eventClass().getSimpleName() + ", or HookEvent to handle several events.");
        }
        return Optional.of(HookCall::event);
    }

    private static Optional<Handler<HookCall, ?>> bindTool(HookParameter parameter) {
        Class<?> type = parameter.getType();
        return type.isRecord() || type == ShellScript.class ? Optional.of(new ToolArgument(type)) : Optional.empty();
    }

    /**
     * Binds a session state parameter. State of an application type is shared by all beans; state of a JDK type is
     * private to each bean class.
     */
    private static Optional<Handler<HookCall, ?>> bindSessionState(HookParameter parameter) {
        if (parameter.getType() != SessionState.class) {
            return Optional.empty();
        }
        String hookName = parameter.hookName();
        Class<?> beanType = parameter.methodParameter().getContainingClass();
        ResolvableType value =
                ResolvableType.forMethodParameter(parameter.methodParameter()).getGeneric(0);
        if (value.toClass() == Object.class) {
            throw new DefinitionException(
                    hookName + " takes SessionState without a type.",
                    "Name the value's type, as in SessionState<Visits>.");
        }
        Type type = GenericTypeResolver.resolveType(value.getType(), beanType);
        try {
            SessionState.requireStorable(type);
        } catch (IllegalArgumentException e) {
            throw new DefinitionException(
                    hookName + " takes SessionState<" + value + ">, which cannot be read back: " + e.getMessage() + ".",
                    "Use records, sealed types, collections of them, or JsonNode for arbitrary data.");
        }
        boolean shared = !value.toClass().getName().startsWith("java.");
        String name = (shared ? "" : beanType.getName() + "/") + value;
        return Optional.of(call -> call.state(name, type));
    }
}
