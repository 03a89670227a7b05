package dev.hookbeans.sample.sessionlog;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the session log sample. */
@SpringBootApplication(proxyBeanMethods = false)
class SessionLogApplication {

    public static void main(String[] args) {
        SpringApplication.run(SessionLogApplication.class, args);
    }
}
