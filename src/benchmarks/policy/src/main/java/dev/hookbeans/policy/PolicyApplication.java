package dev.hookbeans.policy;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/**
 * The benchmarked hook application. With the hook classes and the starter's jars removed, it is also the baseline for
 * startup time.
 */
@SpringBootApplication(proxyBeanMethods = false)
class PolicyApplication {

    public static void main(String[] args) {
        SpringApplication.run(PolicyApplication.class, args);
    }
}
