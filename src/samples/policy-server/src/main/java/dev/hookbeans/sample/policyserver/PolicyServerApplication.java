package dev.hookbeans.sample.policyserver;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the policy server sample. */
@SpringBootApplication(proxyBeanMethods = false)
class PolicyServerApplication {

    public static void main(String[] args) {
        SpringApplication.run(PolicyServerApplication.class, args);
    }
}
