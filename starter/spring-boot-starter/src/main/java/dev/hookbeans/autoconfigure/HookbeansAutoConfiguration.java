package dev.hookbeans.autoconfigure;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ProjectScope;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.beans.internal.HookBeanDetector;
import dev.hookbeans.beans.internal.ProjectBeanScope;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.PublishedRelayServer;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.HookEvents;
import dev.hookbeans.dispatch.HookInterceptor;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.store.RetentionPolicy;
import dev.hookbeans.store.Store;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.core.env.Environment;
import org.springframework.util.Assert;

/** Auto-configures the dispatcher and {@link ClaudeProject}. It adds no port, mapper, data source or filter. */
@AutoConfiguration
@EnableConfigurationProperties(HookbeansProperties.class)
public class HookbeansAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    static ProjectBeanScope hookbeansProjects(Environment environment) {
        return new ProjectBeanScope(Path.of(Binder.get(environment)
                .bind("hookbeans.project.dir", String.class)
                .orElse("")));
    }

    @Bean
    @ConditionalOnMissingBean
    UserEnvironment hookbeansUserEnvironment() {
        return UserEnvironment.system();
    }

    @Bean
    @ConditionalOnMissingBean
    ApplicationIdentity hookbeansIdentity(ConfigurableListableBeanFactory beans, UserEnvironment environment) {
        return ApplicationIdentity.detect(ApplicationIdentity.findMainClass(beans), environment);
    }

    @Bean
    @ConditionalOnMissingBean
    @ProjectScope(proxyMode = ScopedProxyMode.INTERFACES)
    ClaudeProject claudeProject(ProjectBeanScope projects, UserEnvironment environment) {
        return projects.openProject(environment);
    }

    @Bean
    @ConditionalOnMissingBean
    Store hookbeansStore(HookbeansProperties properties, UserEnvironment environment, BeanFactory beans) {
        HookbeansProperties.Store store = properties.store();
        RetentionPolicy retention = new RetentionPolicy(
                store.sessionIdle(), store.journalAge(), store.journalEntries(), store.payloadAge());
        if (store.dataSource() != null) {
            Assert.state(store.url() == null, "Set hookbeans.store.url or hookbeans.store.data-source, not both.");
            return Store.of(beans.getBean(store.dataSource(), DataSource.class), retention);
        }
        return store.url() == null ? Store.in(environment.stateDir(), retention) : Store.at(store.url(), retention);
    }

    @Bean
    @ConditionalOnMissingBean
    HookEvents hookEvents() {
        return new HookEvents();
    }

    @Bean
    static DispatcherPostProcessor hookDispatcherPostProcessor(
            ObjectProvider<ApplicationIdentity> identity,
            ObjectProvider<HookbeansProperties> properties,
            ObjectProvider<HookInterceptor> interceptors,
            ApplicationEventPublisher publisher) {
        return new DispatcherPostProcessor(identity, properties, interceptors, publisher);
    }

    @Bean
    ObservationInterceptor hookbeansObservationInterceptor(ConfigurableListableBeanFactory beans) {
        return new ObservationInterceptor(beans);
    }

    @Bean
    @ConditionalOnMissingBean
    DispatchOptions hookbeansDispatchOptions(HookbeansProperties properties, ApplicationIdentity self) {
        HookInstallation application = self.application();
        return new DispatchOptions(
                application.name(),
                properties.timeout(),
                properties.stopBlockLimit(),
                application.getRecoveryInstructions(self.jar()));
    }

    @Bean
    @ConditionalOnMissingBean
    Dispatcher hookDispatcher(
            ConfigurableListableBeanFactory beans, Store store, DispatchOptions options, HookEvents events) {
        return new Dispatcher(new HookBeanDetector(beans).detectHooks(), store, options, events);
    }

    @Bean
    @Lazy(false)
    @ConditionalOnProperty(name = "hookbeans.listener.enabled", havingValue = "true")
    PublishedRelayServer hookbeansListener(ApplicationIdentity self, Dispatcher dispatcher) {
        return new PublishedRelayServer(self.application(), dispatcher).awaitInBackground();
    }
}
