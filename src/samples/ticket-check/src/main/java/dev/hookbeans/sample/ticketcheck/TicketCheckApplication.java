package dev.hookbeans.sample.ticketcheck;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of the ticket check sample. */
@SpringBootApplication(proxyBeanMethods = false)
class TicketCheckApplication {

    public static void main(String[] args) {
        SpringApplication.run(TicketCheckApplication.class, args);
    }
}
