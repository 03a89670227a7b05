package dev.hookbeans.sample.loopdetector;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the loop detector sample. */
@SpringBootApplication(proxyBeanMethods = false)
class LoopDetectorApplication {

    public static void main(String[] args) {
        SpringApplication.run(LoopDetectorApplication.class, args);
    }
}
