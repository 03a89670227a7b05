package dev.hookbeans.sample.boot3;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the Spring Boot 3.5 sample. */
@SpringBootApplication(proxyBeanMethods = false)
class ReleaseApplication {

    public static void main(String[] args) {
        SpringApplication.run(ReleaseApplication.class, args);
    }
}
