package dev.hookbeans.sample.sourcehint;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the source hint sample. */
@SpringBootApplication(proxyBeanMethods = false)
class SourceHintApplication {

    public static void main(String[] args) {
        SpringApplication.run(SourceHintApplication.class, args);
    }
}
