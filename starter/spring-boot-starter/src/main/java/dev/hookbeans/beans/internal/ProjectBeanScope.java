package dev.hookbeans.beans.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ProjectScope;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.Scope;

/** Implements {@link ProjectScope}: caches the beans of the most recently used projects. */
public final class ProjectBeanScope implements Scope, BeanFactoryPostProcessor, DisposableBean {

    /**
     * Identifies a project. Two sessions in one directory may use different user configurations, and then see different
     * settings.
     */
    private record Key(Path root, Optional<Path> configDir) {}

    /** The bean instances and destruction callbacks of one project. */
    private static final class ScopedBeans {
        final Map<String, Object> instances = new HashMap<>();
        final SequencedMap<String, Runnable> destructors = new LinkedHashMap<>();
        /** Guarded by {@code projects}. Weak, since a call holds its payload. */
        final Set<HookCall> calls = Collections.newSetFromMap(new WeakHashMap<>());
    }

    private static final System.Logger LOG = System.getLogger(ProjectBeanScope.class.getName());

    private final @Nullable Path outsideEvents;
    private final Map<Key, ScopedBeans> projects = new LinkedHashMap<>(16, 0.75f, true);

    /** Creates the scope. {@code outsideEvents} is the project to use outside any event, or null if there is none. */
    public ProjectBeanScope(@Nullable Path outsideEvents) {
        this.outsideEvents =
                outsideEvents == null ? null : outsideEvents.toAbsolutePath().normalize();
    }

    /** Opens the project of the current {@link HookCall}, or else the default project. */
    public ClaudeProject openProject(UserEnvironment outsideEvents) {
        return ClaudeProject.of(
                getCurrentKey().root(),
                HookCall.current().map(HookCall::environment).orElse(outsideEvents));
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
        beanFactory.registerScope(ProjectScope.NAME, this);
    }

    @Override
    public Object get(String name, ObjectFactory<?> factory) {
        ScopedBeans beans = getCurrentBeans();
        synchronized (beans) {
            Object bean = beans.instances.get(name);
            if (bean == null) { // Not computeIfAbsent: creating one bean may request another.
                bean = factory.getObject();
                beans.instances.put(name, bean);
            }
            return bean;
        }
    }

    @Override
    public @Nullable Object remove(String name) {
        ScopedBeans beans = getCurrentBeans();
        synchronized (beans) {
            beans.destructors.remove(name);
            return beans.instances.remove(name);
        }
    }

    @Override
    public void registerDestructionCallback(String name, Runnable callback) {
        ScopedBeans beans = getCurrentBeans();
        synchronized (beans) {
            beans.destructors.put(name, callback);
        }
    }

    @Override
    public @Nullable Object resolveContextualObject(String key) {
        return null;
    }

    @Override
    public String getConversationId() {
        return getCurrentKey().root().toString();
    }

    @Override
    public void destroy() {
        List<ScopedBeans> all;
        synchronized (projects) {
            all = List.copyOf(projects.values());
            projects.clear();
        }
        all.forEach(ProjectBeanScope::runDestructors);
    }

    /**
     * Returns the current project's beans. Also evicts the least recently used projects beyond the limit, except those
     * that a running hook has used.
     */
    private ScopedBeans getCurrentBeans() {
        Key key = getCurrentKey();
        ScopedBeans beans;
        List<ScopedBeans> evicted = new ArrayList<>();
        synchronized (projects) {
            beans = projects.computeIfAbsent(key, _ -> new ScopedBeans());
            HookCall.current().ifPresent(beans.calls::add);
            Iterator<ScopedBeans> oldestFirst = projects.values().iterator();
            while (projects.size() > Limits.OPEN_PROJECTS && oldestFirst.hasNext()) {
                ScopedBeans candidate = oldestFirst.next();
                if (!candidate.equals(beans) && candidate.calls.stream().noneMatch(HookCall::isActive)) {
                    oldestFirst.remove();
                    evicted.add(candidate);
                }
            }
        }
        evicted.forEach(ProjectBeanScope::runDestructors);
        return beans;
    }

    /** Destroys {@code beans} in reverse order of creation, so that a bean is destroyed before its dependencies. */
    private static void runDestructors(ScopedBeans beans) {
        synchronized (beans) {
            beans.destructors.reversed().forEach((name, destructor) -> {
                try {
                    destructor.run();
                } catch (RuntimeException | LinkageError e) {
                    LOG.log(System.Logger.Level.WARNING, "The destructor of the bean " + name + " failed", e);
                }
            });
        }
    }

    private Key getCurrentKey() {
        HookCall call = HookCall.current().orElse(null);
        if (call != null) {
            return new Key(call.projectRoot(), call.environment().folder("CLAUDE_CONFIG_DIR"));
        }
        if (outsideEvents == null) {
            throw new IllegalStateException("`hooks serve` answers many projects, so there is a current one only in a"
                    + " hook or an event listener. For work on another thread, take ClaudeProject as a parameter of"
                    + " the hook method and pass it to that thread.");
        }
        return new Key(outsideEvents, Optional.empty());
    }
}
