package dev.hookbeans.sample.migrationguard;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the migration guard sample. */
@SpringBootApplication(proxyBeanMethods = false)
class MigrationGuardApplication {

    public static void main(String[] args) {
        SpringApplication.run(MigrationGuardApplication.class, args);
    }
}
