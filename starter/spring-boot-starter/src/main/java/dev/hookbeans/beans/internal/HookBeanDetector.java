package dev.hookbeans.beans.internal;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.ProjectProperties;
import dev.hookbeans.annotation.ProjectScope;
import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Hook.DefinitionException;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.event.EventType;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.project.ClaudeProject;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.Order;
import org.springframework.core.annotation.OrderUtils;
import org.springframework.core.type.MethodMetadata;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/** Finds a context's hooks: {@link ClaudeHooks} beans, and beans that are a {@link Hook} or a {@link HookProvider}. */
public final class HookBeanDetector {

    /**
     * Matches the framework types that are not searched for hooks, to shorten startup. Applications use other packages
     * of org.springframework.
     */
    private static final Pattern FRAMEWORK_TYPE = Pattern.compile(
            "java\\.|org\\.springframework\\.(aop|beans|boot|context|core|data|http|jdbc|orm|scheduling|security|transaction|validation|web)\\.");

    private final ConfigurableListableBeanFactory beans;

    public HookBeanDetector(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Instantiates only the hook beans and their dependencies, and returns the hooks. */
    public List<Hook> detectHooks() {
        SingletonSupplier<ClaudeProject> project = SingletonSupplier.of(() -> beans.getBean(ClaudeProject.class));
        AnnotatedHookFactory methods = new AnnotatedHookFactory(
                beans.getBeanProvider(HookArgumentResolver.class)
                        .orderedStream()
                        .toList(),
                call -> unwrap(project.obtain()),
                text -> Objects.toString(beans.resolveEmbeddedValue(text), ""));
        List<Hook> hooks = new ArrayList<>();
        findApplicationTypes().forEach((name, type) -> {
            if (AnnotatedElementUtils.hasAnnotation(type, ClaudeHooks.class)) {
                Object bean = beans.getBean(name);
                hooks.addAll(methods.createHooks(
                        bean,
                        bean instanceof ScopedObject ? type : AopUtils.getTargetClass(bean),
                        findFactoryMethodOrder(name)));
            } else {
                rejectUndetectedHookMethods(type);
            }
        });
        findBeanNames(Hook.class).forEach(name -> hooks.add(applyBeanOrder(name, beans.getBean(name, Hook.class))));
        findBeanNames(HookProvider.class)
                .forEach(name -> beans.getBean(name, HookProvider.class)
                        .hooks()
                        .forEach(hook -> hooks.add(applyBeanOrder(name, hook))));
        return hooks;
    }

    /** Returns the names of the beans of {@code type}, omitting those whose factory method returned null. */
    private Stream<String> findBeanNames(Class<?> type) {
        return Stream.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type))
                .filter(name -> !ScopedProxyUtils.isScopedTarget(name) && type.isInstance(beans.getBean(name)));
    }

    /** Returns {@code hook} with the order of the bean that supplies it, unless it has an explicit order. */
    private Hook applyBeanOrder(String beanName, Hook hook) {
        if (hook.order() != Ordered.LOWEST_PRECEDENCE) {
            return hook;
        }
        Object bean = beans.getBean(beanName);
        return hook.withOrder(Objects.requireNonNullElseGet(
                findFactoryMethodOrder(beanName),
                () -> bean instanceof Ordered ordered
                        ? ordered.getOrder()
                        : OrderUtils.getOrder(AopUtils.getTargetClass(bean), Ordered.LOWEST_PRECEDENCE)));
    }

    private @Nullable Integer findFactoryMethodOrder(String beanName) {
        String target = ScopedProxyUtils.getTargetBeanName(beanName);
        String name = beans.containsBeanDefinition(target) ? target : beanName;
        MethodMetadata method = beans.containsBeanDefinition(name)
                        && beans.getBeanDefinition(name) instanceof AnnotatedBeanDefinition definition
                ? definition.getFactoryMethodMetadata()
                : null;
        return method == null
                ? null
                : method.getAnnotations()
                        .get(Order.class)
                        .getValue("value", Integer.class)
                        .orElse(null);
    }

    /**
     * Returns the hooks that take a project, or whose beans depend on a project-scoped bean. Call it after the hook
     * beans have been created.
     */
    public List<String> findProjectDependentHooks() {
        Set<String> dependents = new HashSet<>();
        for (String name : beans.getBeanDefinitionNames()) {
            if (ProjectScope.NAME.equals(beans.getBeanDefinition(name).getScope())) {
                addDependents(
                        ScopedProxyUtils.isScopedTarget(name) ? ScopedProxyUtils.getOriginalBeanName(name) : name,
                        dependents);
            }
        }
        List<String> found = new ArrayList<>();
        findApplicationTypes().forEach((name, type) -> {
            AnnotatedHookFactory.findHookMethods(type).stream()
                    .filter(method -> dependents.contains(name)
                            || Stream.of(method.getParameterTypes())
                                    .anyMatch(parameter -> parameter == ClaudeProject.class
                                            || parameter == ProcessRunner.class
                                            || parameter.isAnnotationPresent(ProjectProperties.class)))
                    .forEach(method -> found.add(AnnotatedHookFactory.formatHookName(type, method)));
            boolean providesHooks = type == Hook.class || HookProvider.class.isAssignableFrom(type);
            if (providesHooks
                    && (dependents.contains(name)
                            || (beans.getBean(name) instanceof HookProvider provider && provider.needsProject()))) {
                found.add("The bean " + name);
            }
        });
        return found;
    }

    private void addDependents(String name, Set<String> found) {
        if (found.add(name)) {
            Arrays.stream(beans.getDependentBeans(name)).forEach(dependent -> addDependents(dependent, found));
        }
    }

    /** Returns the event types that {@code @EventListener} methods declare, which need entries too. */
    public List<EventType> findListenerEvents() {
        Set<Class<?>> named = findApplicationTypes().values().stream()
                .flatMap(type -> Arrays.stream(
                        ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS)))
                .flatMap(HookBeanDetector::getListenerTypes)
                .collect(Collectors.toSet());
        return EventType.known().stream()
                .filter(event -> named.contains(event.eventClass()))
                .toList();
    }

    private static Stream<Class<?>> getListenerTypes(Method method) {
        EventListener listener = AnnotatedElementUtils.findMergedAnnotation(method, EventListener.class);
        if (listener == null) {
            return Stream.empty();
        }
        return Arrays.stream(listener.classes().length > 0 ? listener.classes() : method.getParameterTypes());
    }

    private Map<String, Class<?>> findApplicationTypes() {
        Map<String, Class<?>> types = new LinkedHashMap<>();
        for (String name : (Iterable<String>) beans::getBeanNamesIterator) {
            String target = ScopedProxyUtils.getTargetBeanName(name);
            if (ScopedProxyUtils.isScopedTarget(name)
                    || (beans.containsBeanDefinition(name)
                            && beans.getBeanDefinition(name).isAbstract())) {
                continue;
            }
            Class<?> type = getBeanType(beans.containsBean(target) ? target : name);
            if (type != null
                    && (!FRAMEWORK_TYPE.matcher(type.getName()).lookingAt()
                            || HookProvider.class.isAssignableFrom(type)
                            || AnnotatedElementUtils.hasAnnotation(type, ClaudeHooks.class))) {
                types.put(name, ClassUtils.getUserClass(type));
            }
        }
        return types;
    }

    /** Determines a bean's type without creating it or its factory bean, which may belong to the host's workload. */
    private @Nullable Class<?> getBeanType(String name) {
        Object existing = beans.getSingleton(name);
        return existing == null || existing instanceof FactoryBean
                ? beans.getType(name, false)
                : AopUtils.getTargetClass(existing);
    }

    /** Fails startup if {@code type} has hook methods but no {@link ClaudeHooks}, since they would never be called. */
    private static void rejectUndetectedHookMethods(Class<?> type) {
        List<Method> hookMethods = AnnotatedHookFactory.findHookMethods(type);
        if (!hookMethods.isEmpty()) {
            throw new DefinitionException(
                    AnnotatedHookFactory.formatHookName(type, hookMethods.getFirst())
                            + " is a hook method, but its class is not marked as having hooks.",
                    "Annotate " + type.getSimpleName() + " with @ClaudeHooks.");
        }
    }

    /** Returns the target of a scoped proxy, which, unlike the proxy, also works on another thread. */
    private static ClaudeProject unwrap(ClaudeProject project) {
        return project instanceof ScopedObject proxy ? (ClaudeProject) proxy.getTargetObject() : project;
    }
}
