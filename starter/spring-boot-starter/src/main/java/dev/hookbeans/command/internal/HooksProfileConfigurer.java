package dev.hookbeans.command.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.core.env.CommandLinePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;

/**
 * Orders the properties of a {@code hooks} command. The command line and the documents of the {@code hooks} profile
 * take precedence over the defaults of this class, which take precedence over the host's own configuration.
 */
public final class HooksProfileConfigurer
        implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, BeanFactoryPostProcessor, Ordered {

    public static final String PROFILE = "hooks";

    /** The listener order: after the configuration files are loaded, and before logging is initialized. */
    public static final int ORDER = LoggingApplicationListener.DEFAULT_ORDER - 1;

    private static final Map<String, String> DEFAULTS = Map.of(
            "spring.main.banner-mode", "off",
            "spring.main.keep-alive", "false",
            "spring.docker.compose.enabled", "false",
            "logging.file.name", "",
            "logging.file.path", "");

    /** The defaults that prevent a hook from migrating or dropping the schema of the host's workload. */
    private static final Map<String, String> HOST_DATABASE_DEFAULTS = Map.of(
            "spring.flyway.enabled", "false",
            "spring.liquibase.enabled", "false",
            "spring.sql.init.mode", "never",
            "spring.jpa.hibernate.ddl-auto", "none");

    /** The infrastructure beans of scheduled methods and of message listeners. */
    private static final Pattern WORKLOAD_BEAN_NAME =
            Pattern.compile(".*\\.internal(Scheduled|\\w+Listener)AnnotationProcessor");

    private final boolean webApplication;
    private final Set<String> explicitSourceNames;
    private final Map<String, Object> defaults = new HashMap<>();
    private Binder explicit = new Binder(List.of());

    HooksProfileConfigurer(boolean webApplication) {
        this(webApplication, Set.of());
    }

    /**
     * Creates the configurer. The property sources in {@code explicitSourceNames} override the defaults, as the command
     * line does.
     */
    public HooksProfileConfigurer(boolean webApplication, Set<String> explicitSourceNames) {
        this.explicitSourceNames = explicitSourceNames;
        this.webApplication = webApplication;
    }

    @Override
    public int getOrder() {
        return ORDER;
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        MutablePropertySources sources = event.getEnvironment().getPropertySources();
        List<PropertySource<?>> documents = sources.stream()
                .filter(OriginTrackedMapPropertySource.class::isInstance)
                .toList();
        List<PropertySource<?>> hooksDocuments = findHooksDocuments(documents);
        // Boot ranks an additional profile below those of spring.profiles.active.
        documents.stream()
                .filter(document -> !hooksDocuments.contains(document))
                .findFirst()
                .ifPresent(first -> hooksDocuments.forEach(document -> sources.addBefore(first.getName(), document)));
        explicit = new Binder(ConfigurationPropertySources.from(Stream.concat(
                        sources.stream()
                                .filter(source -> source instanceof CommandLinePropertySource
                                        || explicitSourceNames.contains(source.getName())),
                        hooksDocuments.stream())
                .toList()));
        addDefaults(DEFAULTS);
        sources.addFirst(new MapPropertySource("hookbeansDefaults", defaults));
        // Boot's adapter for relaxed names has to stay first.
        ConfigurationPropertySources.attach(event.getEnvironment());
    }

    /**
     * Applies {@link #HOST_DATABASE_DEFAULTS} if the application has a workload besides its hooks, which only the bean
     * definitions show, and the hooks have no separate database.
     */
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        ConfigurableEnvironment environment = beans.getBean(ConfigurableEnvironment.class);
        if (!hasOwnWorkload(beans) || hasSeparateDatabase(environment)) {
            return;
        }
        addDefaults(HOST_DATABASE_DEFAULTS);
        environment
                .getPropertySources()
                .replace("hookbeansDefaults", new MapPropertySource("hookbeansDefaults", defaults));
        // Flyway's property is a condition, which has already been evaluated.
        if (defaults.containsKey("spring.flyway.enabled") && beans.containsBeanDefinition("flywayInitializer")) {
            ((BeanDefinitionRegistry) beans).removeBeanDefinition("flywayInitializer");
        }
    }

    /** Runs the enabled migrations, which a lazy context would skip unless a bean declared that it depends on them. */
    void initializeDatabase(ConfigurableListableBeanFactory beans) {
        if (!hasOwnWorkload(beans)
                || Stream.of(beans.getBeanNamesForType(DataSource.class, true, false))
                        .anyMatch(beans::containsSingleton)) {
            Stream.of("flywayInitializer", "liquibase", "dataSourceScriptDatabaseInitializer")
                    .filter(beans::containsBean)
                    .forEach(beans::getBean);
        }
    }

    private boolean hasOwnWorkload(ConfigurableListableBeanFactory beans) {
        return webApplication
                || Stream.of(beans.getBeanDefinitionNames()).anyMatch(WORKLOAD_BEAN_NAME.asMatchPredicate())
                || Stream.<Class<?>>of(ApplicationRunner.class, CommandLineRunner.class)
                        .anyMatch(type -> beans.getBeanNamesForType(type, true, false).length > 0);
    }

    /** Whether each URL that a migration could connect to is in memory, or was configured for the hooks. */
    private boolean hasSeparateDatabase(ConfigurableEnvironment environment) {
        Binder effective = new Binder(ConfigurationPropertySources.get(environment));
        List<String> urlProperties = Stream.of(
                        "spring.datasource.url",
                        "spring.datasource.hikari.jdbc-url",
                        "spring.flyway.url",
                        "spring.liquibase.url")
                .filter(name -> effective.bind(name, String.class).isBound())
                .toList();
        return !urlProperties.isEmpty()
                && urlProperties.stream().allMatch(name -> {
                    String url = effective.bind(name, String.class).get();
                    return url.matches("jdbc:\\w+::?mem(ory)?:.*")
                            || url.equals(explicit.bind(name, String.class).orElse(""));
                });
    }

    private void addDefaults(Map<String, String> values) {
        values.forEach((name, value) -> {
            if (!explicit.bind(name, String.class).isBound()) {
                defaults.put(name, value);
            }
        });
    }

    /** The files named after the profile, the documents that it activates, and the files that either imports. */
    private static List<PropertySource<?>> findHooksDocuments(List<PropertySource<?>> documents) {
        List<PropertySource<?>> direct = documents.stream()
                .filter(document -> document.getName().matches(".*-" + PROFILE + "\\.\\w+].*")
                        || readList(document, "spring.config.activate.on-profile")
                                .anyMatch(
                                        expression -> expression.matches("(.*[\\s(&|])?" + PROFILE + "([\\s)&|].*)?")))
                .toList();
        List<String> imports = direct.stream()
                .flatMap(document -> readList(document, "spring.config.import"))
                .toList();
        return documents.stream()
                .filter(document -> direct.contains(document)
                        || imports.stream()
                                .anyMatch(location -> document.getName().contains("via location '" + location + "'")))
                .toList();
    }

    private static Stream<String> readList(PropertySource<?> document, String name) {
        return new Binder(ConfigurationPropertySources.from(document))
                .bind(name, Bindable.listOf(String.class)).orElse(List.of()).stream();
    }
}
