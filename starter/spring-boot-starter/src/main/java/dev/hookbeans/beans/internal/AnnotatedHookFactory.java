package dev.hookbeans.beans.internal;

import dev.hookbeans.annotation.OnEvent;
import dev.hookbeans.annotation.OnKind;
import dev.hookbeans.annotation.ReportOnly;
import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.beans.HookParameter;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Hook.DefinitionException;
import dev.hookbeans.dispatch.Hook.Role;
import dev.hookbeans.dispatch.HookBuilder;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookResponse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.project.ClaudeProject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotationPredicates;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.core.annotation.Order;
import org.springframework.core.annotation.OrderUtils;
import org.springframework.util.ReflectionUtils;

/** Creates hooks from an object's annotated methods, and rejects invalid methods. It needs no application context. */
public final class AnnotatedHookFactory {

    private final HookArgumentResolvers resolvers;
    private final UnaryOperator<String> placeholders;

    /**
     * Creates a factory for use without a context: each call reloads its project, and {@code ${...}} placeholders are
     * not resolved.
     */
    public AnnotatedHookFactory() {
        this(List.of());
    }

    /** As {@link #AnnotatedHookFactory()}, with {@code customResolvers} before the built-in ones. */
    public AnnotatedHookFactory(List<HookArgumentResolver> customResolvers) {
        this(customResolvers, call -> ClaudeProject.of(call.projectRoot(), call.environment()), text -> text);
    }

    AnnotatedHookFactory(
            List<HookArgumentResolver> customResolvers,
            Function<HookCall, ClaudeProject> projects,
            UnaryOperator<String> placeholders) {
        this.resolvers = new HookArgumentResolvers(customResolvers, projects);
        this.placeholders = placeholders;
    }

    /** One hook for each event annotation on the object's methods. */
    public List<Hook> createHooks(Object bean) {
        return createHooks(bean, AopUtils.getTargetClass(bean), null);
    }

    /**
     * Like {@link #createHooks(Object)}, for a bean that may be a proxy of {@code type} and is invoked through that proxy.
     * {@code beanOrder} is the {@code @Order} of its factory method.
     */
    List<Hook> createHooks(Object bean, Class<?> type, @Nullable Integer beanOrder) {
        return findHookMethods(type).stream()
                .flatMap(method -> getAnnotations(method).stream(OnEvent.class)
                        // An override's annotations replace those of the method that it overrides.
                        .filter(MergedAnnotationPredicates.firstRunOf(MergedAnnotation::getAggregateIndex))
                        .map(on -> createHook(bean, type, method, on))
                        .map(hook -> beanOrder == null || getAnnotations(method).isPresent(Order.class)
                                ? hook
                                : hook.withOrder(beanOrder)))
                .toList();
    }

    static List<Method> findHookMethods(Class<?> type) {
        return List.copyOf(MethodIntrospector.selectMethods(type, (ReflectionUtils.MethodFilter)
                method -> getAnnotations(method).isPresent(OnEvent.class)));
    }

    static String formatHookName(Class<?> type, Method method) {
        return type.getSimpleName() + "#" + method.getName();
    }

    private Hook createHook(Object bean, Class<?> type, Method method, MergedAnnotation<OnEvent> on) {
        String name = formatHookName(type, method);
        MergedAnnotation<?> source = on.getMetaSource();
        EventKind kind =
                source != null && source.getType() == OnKind.class ? source.getEnum("value", EventKind.class) : null;
        EventType event = EventType.named(kind != null ? kind.event() : on.getString("value"));
        HookBuilder<?, ?> builder = Hook.on(event.name())
                .named(name)
                .order(resolveOrder(bean, type, method))
                .onFailure(on.getEnum("onFailure", OnFailure.class));
        String matcher = kind != null ? kind.matcher() : placeholders.apply(on.getString("matcher"));
        if (!matcher.isEmpty()) {
            builder.matcher(matcher);
        }
        String timeout = placeholders.apply(on.getString("timeout"));
        if (!timeout.isEmpty()) {
            if (!timeout.matches("\\d+(ms|s|m|h)")) {
                throw new DefinitionException(
                        name + " has the timeout '" + timeout + "'.", "Give a number and a unit, such as 90s or 5m.");
            }
            builder.timeout(DurationStyle.SIMPLE.parse(timeout));
        }
        Role role = resolveRole(name, event, method.getReturnType());
        List<Hook.Handler<HookCall, ?>> functions = new ArrayList<>();
        for (int index = 0; index < method.getParameterCount(); index++) {
            MethodParameter parameter = new MethodParameter(method, index).withContainingClass(type);
            functions.add(resolvers.bindParameter(new HookParameter(name, event, parameter)));
            if (functions.getLast() instanceof HookArgumentResolvers.ToolArgument(Class<?> toolType)) {
                builder.tool(toolType);
            }
        }
        Method invocable = resolveInvocableMethod(name, bean, method);
        Hook hook = builder.build(role, call -> invoke(bean, invocable, resolveArguments(functions, call)));
        return getAnnotations(method).isPresent(ReportOnly.class)
                        || AnnotatedElementUtils.hasAnnotation(type, ReportOnly.class)
                ? hook.asReportOnly()
                : hook;
    }

    private static Object[] resolveArguments(List<Hook.Handler<HookCall, ?>> functions, HookCall call)
            throws Exception {
        Object[] arguments = new Object[functions.size()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = functions.get(index).apply(call);
        }
        return arguments;
    }

    private static Role resolveRole(String name, EventType event, Class<?> returned) {
        if (returned == event.decisionClass()) {
            return Role.DECIDE;
        }
        if (returned == PreToolUse.Rewrite.class) {
            return Role.REWRITE;
        }
        if (returned == Context.class) {
            return Role.CONTEXT;
        }
        if (returned == void.class) {
            return Role.OBSERVE;
        }
        throw new DefinitionException(
                name + " handles " + event.name() + " but returns " + getShortName(returned) + ".",
                "Return " + getShortName(event.decisionClass()) + ", or void if the method only observes.");
    }

    private static int resolveOrder(Object bean, Class<?> type, Method method) {
        return getAnnotations(method)
                .get(Order.class)
                .getValue("value", Integer.class)
                .orElseGet(() -> bean instanceof Ordered ordered
                        ? ordered.getOrder()
                        : OrderUtils.getOrder(type, Ordered.LOWEST_PRECEDENCE));
    }

    private static Method resolveInvocableMethod(String name, Object bean, Method method) {
        int modifiers = method.getModifiers();
        // On a subclass proxy these would run against the proxy's own empty fields, and skip its advice.
        if (AopUtils.isCglibProxy(bean)
                && !Modifier.isStatic(modifiers)
                && (Modifier.isPrivate(modifiers) || Modifier.isFinal(modifiers))) {
            throw new DefinitionException(
                    name + " is private or final, and its bean is proxied.", "Remove that modifier.");
        }
        try {
            Method invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
            ReflectionUtils.makeAccessible(invocable);
            return invocable;
        } catch (IllegalStateException _) {
            throw new DefinitionException(
                    name + " is in none of the interfaces that its bean's proxy has.",
                    "Declare it in one, or set spring.aop.proxy-target-class=true.");
        }
    }

    private static HookResponse<?> invoke(Object bean, Method method, Object[] arguments) throws Exception {
        try {
            Object reply = method.invoke(bean, arguments);
            return method.getReturnType() == void.class ? Context.none() : (HookResponse<?>) reply;
        } catch (InvocationTargetException e) {
            ReflectionUtils.rethrowException(e.getTargetException());
            throw e;
        }
    }

    private static MergedAnnotations getAnnotations(Method method) {
        return MergedAnnotations.from(method, SearchStrategy.TYPE_HIERARCHY);
    }

    private static String getShortName(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return (outer == null ? "" : outer.getSimpleName() + ".") + type.getSimpleName();
    }
}
