package dev.hookbeans.autoconfigure;

import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookEvents;
import dev.hookbeans.dispatch.HookInterceptor;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.install.internal.protection.TamperProtectionHook;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Adds tamper protection, interceptors, report-only mode and {@code @EventListener} delivery to each dispatcher,
 * including a user-defined one.
 */
final class DispatcherPostProcessor implements BeanPostProcessor {

    private final ObjectProvider<ApplicationIdentity> identity;
    private final ObjectProvider<HookbeansProperties> properties;
    private final ObjectProvider<HookInterceptor> interceptors;
    private final ApplicationEventPublisher publisher;
    private final Set<HookEvents> subscribedStreams = ConcurrentHashMap.newKeySet();

    DispatcherPostProcessor(
            ObjectProvider<ApplicationIdentity> identity,
            ObjectProvider<HookbeansProperties> properties,
            ObjectProvider<HookInterceptor> interceptors,
            ApplicationEventPublisher publisher) {
        this.properties = properties;
        this.interceptors = interceptors;
        this.identity = identity;
        this.publisher = publisher;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (!(bean instanceof Dispatcher dispatcher)) {
            return bean;
        }
        if (subscribedStreams.add(dispatcher.events())) {
            dispatcher.events().subscribe(HookEvent.class, publisher::publishEvent);
        }
        List<Hook> hooks = dispatcher.hooks();
        if (properties.getObject().reportOnly()) {
            hooks = hooks.stream().map(Hook::asReportOnly).toList();
            dispatcher.addNoticeSource(call -> call.event() instanceof SessionStart
                    ? List.of("Hookbeans (" + dispatcher.options().application()
                            + "): hookbeans.report-only is set, so decisions are recorded but not enforced.")
                    : List.of());
        }
        if (hooks.stream().noneMatch(hook -> hook.name().equals(TamperProtectionHook.NAME))) {
            hooks = TamperProtectionHook.addTo(hooks, identity.getObject().application());
        }
        return dispatcher
                .withHooks(hooks)
                .withInterceptors(Stream.concat(interceptors.orderedStream(), dispatcher.interceptors().stream())
                        .distinct()
                        .toList());
    }
}
