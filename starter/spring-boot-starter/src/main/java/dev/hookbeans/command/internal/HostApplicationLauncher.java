package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.HookbeansProperties;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.beans.internal.HookBeanDetector;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.relay.internal.EventSubscription;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.boot.ApplicationContextFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringApplicationRunListener;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.core.io.support.SpringFactoriesLoader.ArgumentResolver;

/** Starts the host application of a {@code hooks} command, with only the beans that its hooks need. */
final class HostApplicationLauncher {

    /** Properties that every hooks command requires. {@link HooksProfileConfigurer} has the overridable defaults. */
    private static final List<String> OVERRIDES = List.of(
            "spring.main.web-application-type=none",
            // The working directory is someone's project, whose application.properties must not configure a guard.
            "spring.config.location=optional:classpath:/;optional:classpath:/config/",
            "hookbeans.listener.enabled=false",
            "hookbeans.http.enabled=false");

    private final SpringApplication spring;
    private final List<String> properties;
    private ApplicationIdentity identity;

    HostApplicationLauncher(SpringApplication spring, UserEnvironment environment, List<String> properties) {
        this.spring = spring;
        this.properties = new ArrayList<>(properties);
        Class<?> main = spring.getMainApplicationClass();
        this.identity = ApplicationIdentity.detect(main == null ? "application" : main.getName(), environment);
    }

    ApplicationIdentity getIdentity() {
        return identity;
    }

    /** Returns the implementation version in the jar's manifest. */
    Optional<String> getVersion() {
        return Optional.ofNullable(spring.getMainApplicationClass())
                .map(main -> main.getPackage().getImplementationVersion());
    }

    void setApplicationName(String name) {
        identity = identity.withName(name);
    }

    /**
     * Starts a context with only the hook beans and their dependencies.
     *
     * @param singletons beans that replace the auto-configured ones
     */
    ConfigurableApplicationContext start(Map<String, Object> singletons) {
        SupportedVersions.verify();
        HooksOnlyContext context = new HooksOnlyContext();
        HooksProfileConfigurer profile =
                new HooksProfileConfigurer(spring.getWebApplicationType() != WebApplicationType.NONE);
        spring.addListeners(profile);
        context.addBeanFactoryPostProcessor(profile);
        DeclaredVariables variables = new DeclaredVariables(properties);
        spring.addListeners(variables);
        context.getBeanFactory().registerSingleton("hookbeansDeclaredVariables", variables.createBindAdvisor());
        context.getBeanFactory().registerSingleton("hookbeansIdentity", identity);
        singletons.forEach(context.getBeanFactory()::registerSingleton);
        spring.setApplicationContextFactory(ApplicationContextFactory.of(() -> context));
        spring.setAdditionalProfiles(
                Stream.concat(spring.getAdditionalProfiles().stream(), Stream.of(HooksProfileConfigurer.PROFILE))
                        .toArray(String[]::new));
        spring.setAddCommandLineProperties(true);
        spring.setLogStartupInfo(false);
        try {
            loadContext();
            context.refresh();
            context.getBean(Dispatcher.class);
            profile.initializeDatabase(context.getBeanFactory());
            return context;
        } catch (RuntimeException | LinkageError e) {
            reportFailure(context, e);
            context.close();
            throw new IllegalStateException(
                    "the application failed to start: " + NestedExceptionUtils.getMostSpecificCause(e), e);
        }
    }

    /** Aborts Boot's run just before the refresh, so that it calls no runners and publishes no ready events. */
    private void loadContext() {
        List<String> arguments = new ArrayList<>(properties);
        OVERRIDES.stream()
                .map(property -> "--" + property)
                .filter(override ->
                        properties.stream().noneMatch(given -> given.startsWith(override.replaceFirst("=.*", "="))))
                .forEach(arguments::add);
        SpringApplicationRunListener abortingListener = new SpringApplicationRunListener() {
            @Override
            public void contextLoaded(ConfigurableApplicationContext context) {
                throw new SpringApplication.AbandonedRunException(context);
            }
        };
        try {
            SpringApplication.withHook(_ -> abortingListener, () -> spring.run(arguments.toArray(String[]::new)));
        } catch (SpringApplication.AbandonedRunException _) {
            // The context is ready to be refreshed.
        }
    }

    /** Reports a startup failure as Boot does: with a failure analyzer if one applies, or else with the stack trace. */
    private static void reportFailure(ConfigurableApplicationContext context, Throwable failure) {
        boolean analyzed = SpringFactoriesLoader.forDefaultResourceLocation(context.getClassLoader())
                .load(
                        SpringBootExceptionReporter.class,
                        ArgumentResolver.of(ConfigurableApplicationContext.class, context))
                .stream()
                .anyMatch(reporter -> reporter.reportException(failure));
        if (!analyzed) {
            System.getLogger(HostApplicationLauncher.class.getName())
                    .log(System.Logger.Level.ERROR, "The hooks failed to start", failure);
        }
    }

    /** Starts the context temporarily, and returns the descriptor that its beans declare. */
    ApplicationDescriptor createDescriptor() {
        return createDescriptor(_ -> true);
    }

    /** Like {@link #createDescriptor()}, with only the hooks that match the filter. */
    ApplicationDescriptor createDescriptor(Predicate<Hook> filter) {
        Path jar = identity.jar();
        if (jar == null) {
            throw new IllegalStateException(
                    "Hooks are installed from a jar. Package the application, then run `java -jar` on it.");
        }
        if (properties.stream().noneMatch(property -> property.startsWith("--logging."))) {
            properties.add("--logging.threshold.console=WARN"); // The command prints its own result.
        }
        try (ConfigurableApplicationContext context = start(Map.of())) {
            requireHooks(context);
            return createDescriptor(context, jar, filter);
        }
    }

    void requireHooks(ConfigurableApplicationContext context) {
        // Otherwise an application whose hook class is outside the scanned packages would be installed without hooks.
        if (context.getBean(Dispatcher.class).hooks().isEmpty()
                && new HookBeanDetector(context.getBeanFactory())
                        .findListenerEvents()
                        .isEmpty()) {
            throw new IllegalStateException(
                    "This application has no hooks. Put a @ClaudeHooks class into the package of "
                            + identity.mainClass() + ", or below it.");
        }
    }

    /** Returns the descriptor that the beans of a started {@code context} declare. */
    ApplicationDescriptor createDescriptor(ConfigurableApplicationContext context, Path jar) {
        return createDescriptor(context, jar, _ -> true);
    }

    private ApplicationDescriptor createDescriptor(
            ConfigurableApplicationContext context, Path jar, Predicate<Hook> filter) {
        Dispatcher dispatcher = context.getBean(Dispatcher.class);
        HookbeansProperties.Listener listener =
                context.getBean(HookbeansProperties.class).listener();
        List<Hook> hooks = dispatcher.hooks().stream().filter(filter).toList();
        return new ApplicationDescriptor(
                identity.application().name(),
                identity.mainClass(),
                jar,
                ApplicationDescriptor.LaunchOptions.of(listener.jvmOptions(), listener.variables()),
                EventSubscription.of(
                        hooks,
                        new HookBeanDetector(context.getBeanFactory()).findListenerEvents(),
                        dispatcher.options()),
                hooks.stream().map(ApplicationDescriptor.HookDescriptor::of).toList());
    }
}
