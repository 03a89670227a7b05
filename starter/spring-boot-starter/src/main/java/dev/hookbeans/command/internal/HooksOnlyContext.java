package dev.hookbeans.command.internal;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.LifecycleProcessor;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.weaving.LoadTimeWeaverAware;
import org.springframework.core.ResolvableType;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * An application context that creates beans only on demand, and starts or schedules none. Boot's lazy initialization is
 * not sufficient, because it excludes lifecycle and scheduled beans.
 */
final class HooksOnlyContext extends AnnotationConfigApplicationContext {

    /**
     * Creates the context, and prevents a refresh from creating lazy {@link LoadTimeWeaverAware} beans, since JPA's
     * connects to the database.
     */
    HooksOnlyContext() {
        super(new DefaultListableBeanFactory() {
            @Override
            public String[] getBeanNamesForType(
                    @Nullable Class<?> type, boolean includeNonSingletons, boolean allowEagerInit) {
                return type == LoadTimeWeaverAware.class
                        ? new String[0]
                        : super.getBeanNamesForType(type, includeNonSingletons, allowEagerInit);
            }
        });
    }

    @Override
    protected void invokeBeanFactoryPostProcessors(ConfigurableListableBeanFactory beanFactory) {
        super.invokeBeanFactoryPostProcessors(beanFactory);
        remove(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME);
        remove(LIFECYCLE_PROCESSOR_BEAN_NAME);
        registerBeanDefinition(
                LIFECYCLE_PROCESSOR_BEAN_NAME,
                new RootBeanDefinition(LifecycleProcessor.class, NoOpLifecycleProcessor::new));
        for (String name : getBeanDefinitionNames()) {
            getBeanDefinition(name).setLazyInit(true);
        }
        beanFactory.clearMetadataCache();
    }

    /** Suppresses context lifecycle events, on which host applications start their workloads. */
    @Override
    protected void publishEvent(Object event, @Nullable ResolvableType typeHint) {
        if (!(event instanceof ApplicationContextEvent)) {
            super.publishEvent(event, typeHint);
        }
    }

    private void remove(String name) {
        if (containsBeanDefinition(name)) {
            removeBeanDefinition(name);
        }
    }

    private static final class NoOpLifecycleProcessor implements LifecycleProcessor {

        @Override
        public void onRefresh() {}

        @Override
        public void onClose() {}

        @Override
        public void start() {}

        @Override
        public void stop() {}

        @Override
        public boolean isRunning() {
            return true;
        }
    }
}
