package dev.hookbeans.console;

import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Registers the web console's beans. The {@code hooks} commands run without them. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
@ComponentScan
class ConsoleConfiguration {}
