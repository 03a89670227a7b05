package dev.hookbeans.command.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

class HooksProfileConfigurerTests {

    private static final String DDL_AUTO = "spring.jpa.hibernate.ddl-auto";

    static class HooksOnlyModule {}

    static class RunnerHost {
        @Bean
        ApplicationRunner runner() {
            return _ -> {};
        }
    }

    @EnableScheduling
    static class SchedulingHost {}

    @TempDir
    Path directory;

    @Test
    void keepsSchemaSettingsOfHooksOnlyModule() throws IOException {
        write("application.properties", DDL_AUTO + "=update");

        assertThat(readProperty(HooksOnlyModule.class, false, DDL_AUTO)).isEqualTo("update");
    }

    @ParameterizedTest
    @ValueSource(classes = {RunnerHost.class, SchedulingHost.class})
    void protectsSchemaOfHostWithOwnWorkload(Class<?> launcher) throws IOException {
        write("application.properties", DDL_AUTO + "=update");

        assertThat(readProperty(launcher, false, DDL_AUTO)).isEqualTo("none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.datasource.url=jdbc:h2:./host |                                       | none
            spring.datasource.url=jdbc:h2:mem:a  |                                       | update
            spring.datasource.url=jdbc:h2:./host | spring.datasource.url=jdbc:h2:./hooks | update
            spring.flyway.url=jdbc:h2:./host     | spring.datasource.url=jdbc:h2:./hooks | none
            spring.profiles.active=dev           | spring.jpa.hibernate.ddlAuto=validate | validate
            spring.profiles.active=dev           | spring.config.import=imported.yml     | create
            """)
    void appliesHooksProfileToWebHost(String hostProperty, String hooksProperty, String expected) throws IOException {
        write("application.properties", DDL_AUTO + "=update\n" + hostProperty);
        write("application-dev.properties", DDL_AUTO + "=create-drop");
        write("application-hooks.properties", hooksProperty == null ? "" : hooksProperty);
        write("imported.yml", DDL_AUTO + ": create");

        assertThat(readProperty(HooksOnlyModule.class, true, DDL_AUTO)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"hooks, true", "hooks | dev, true", "!dev, false"})
    void appliesYamlDocumentActivatedByProfile(String expression, String expected) throws IOException {
        write("application.yml", """
                spring.docker.compose.enabled: true
                ---
                spring.config.activate.on-profile: "%s"
                spring.docker.compose.enabled: true
                """.formatted(expression));

        assertThat(readProperty(HooksOnlyModule.class, true, "spring.docker.compose.enabled"))
                .isEqualTo(expected);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(directory.resolve(name), text);
    }

    private String readProperty(Class<?> source, boolean webApplication, String name) {
        HooksProfileConfigurer configurer = new HooksProfileConfigurer(webApplication);
        SpringApplication application = new SpringApplication(source);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setAdditionalProfiles(HooksProfileConfigurer.PROFILE);
        application.setLogStartupInfo(false);
        application.addListeners(configurer);
        application.addInitializers(context -> context.addBeanFactoryPostProcessor(configurer));
        try (ConfigurableApplicationContext context =
                application.run("--spring.config.location=" + directory.toUri())) {
            return context.getEnvironment().getProperty(name);
        }
    }
}
