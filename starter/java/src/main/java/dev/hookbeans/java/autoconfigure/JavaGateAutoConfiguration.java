package dev.hookbeans.java.autoconfigure;

import dev.hookbeans.java.JavaProjects;
import dev.hookbeans.java.internal.gate.GateHooks;
import dev.hookbeans.java.internal.summary.SummaryHooks;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;

/** Adds the gate and the build summaries to the Java feedback loop. */
@AutoConfiguration(after = JavaAutoConfiguration.class)
@ConditionalOnBean(JavaProjects.class)
public final class JavaGateAutoConfiguration {

    @Bean
    GateHooks hookbeansJavaGateHooks(JavaProjects projects) {
        return new GateHooks(projects::isEnabled, projects::findProject);
    }

    @Bean
    SummaryHooks hookbeansJavaSummaryHooks(JavaProjects projects) {
        return new SummaryHooks(projects::isEnabled);
    }
}
