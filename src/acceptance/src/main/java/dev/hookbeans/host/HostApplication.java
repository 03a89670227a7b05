package dev.hookbeans.host;

import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.EnableScheduling;

/** A web application that writes a trace file for each runner, listener and scheduled task that runs. */
@EnableScheduling
@SpringBootApplication(proxyBeanMethods = false)
class HostApplication {

    static final Path HOME = Path.of(Objects.requireNonNull(System.getenv("HOME")));

    public static void main(String[] args) {
        SpringApplication.run(HostApplication.class, args);
    }

    static void writeTrace(String name, String text) {
        try {
            Files.writeString(Files.createDirectories(HOME.resolve("traces")).resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Bean
    ApplicationRunner runner() {
        writeTrace("unneeded-bean", "");
        return arguments -> writeTrace("runner", "");
    }

    @Bean
    ProjectCheck readmeCheck() {
        return project -> Files.exists(project.root().resolve("README.md"))
                ? List.of()
                : List.of(new Finding(
                        "no-readme", Severity.WARNING, Origin.of(project.root()), "No README.", "Write one."));
    }

    @EventListener({ContextRefreshedEvent.class, ApplicationReadyEvent.class})
    void onStart() {
        writeTrace("start-listener", "");
    }
}
