package dev.hookbeans.console;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.console.cli.HookbeansCommand;
import dev.hookbeans.console.cli.HookbeansCommand.ConsoleRequest;
import dev.hookbeans.internal.DaemonExecutors;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import tools.jackson.databind.json.JsonMapper;

/** The entry point of {@code hookbeans.jar}: the web console, the command line and the built-in hooks. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration(exclude = UserDetailsServiceAutoConfiguration.class)
@Import(ConsoleConfiguration.class)
public class HookbeansApplication {

    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("hooks")) {
            createApplication().run(args);
            return;
        }
        // Every command needs Jackson, which can load while the arguments are parsed.
        DaemonExecutors.newCachedPool("hookbeans-preload")
                .execute(() -> JsonMapper.shared()
                        .writeValueAsString(JsonMapper.shared().readTree("{}")));
        AtomicBoolean serving = new AtomicBoolean();
        int exitCode = HookbeansCommand.execute(
                UserEnvironment.system(),
                request -> {
                    openConsole(request);
                    serving.set(true);
                },
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args);
        if (!serving.get()) {
            System.exit(exitCode);
        }
    }

    static ConfigurableApplicationContext openConsole(ConsoleRequest request) {
        SpringApplication application = createApplication();
        application.addInitializers(context -> {
            context.getBeanFactory().registerSingleton("consoleRequest", request);
            context.getBeanFactory().registerSingleton("userEnvironment", request.environment());
        });
        return application.run(request.springArguments().toArray(String[]::new));
    }

    private static SpringApplication createApplication() {
        SpringApplication application = new SpringApplication(HookbeansApplication.class);
        // The working directory is the user's project, whose application.properties must not be loaded.
        application.setDefaultProperties(Map.of("spring.config.location", "classpath:/application.properties"));
        return application;
    }
}
