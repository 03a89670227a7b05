package dev.hookbeans.java.autoconfigure;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.java.internal.edit.EditHooks;
import dev.hookbeans.java.internal.model.ModelCaches;
import dev.hookbeans.java.internal.model.ModelHooks;
import dev.hookbeans.project.internal.FeatureSwitch;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Adds the project model, formatting and the compile check, unless {@code hookbeans.java.enabled} is false. */
@AutoConfiguration(afterName = "dev.hookbeans.autoconfigure.HookbeansAutoConfiguration")
@ConditionalOnBean(UserEnvironment.class)
@ConditionalOnBooleanProperty(name = "hookbeans.java.enabled", matchIfMissing = true)
public final class JavaAutoConfiguration {

    @Bean
    ModelCaches hookbeansJavaProjects(UserEnvironment environment, Environment properties) {
        FeatureSwitch featureSwitch = new FeatureSwitch(environment, "java");
        return properties.getProperty("hookbeans.java.per-project", Boolean.class, false)
                ? new ModelCaches(call -> featureSwitch.isOn(featureSwitch.findLocation(call.projectRoot())))
                : new ModelCaches(_ -> true);
    }

    @Bean
    ModelHooks hookbeansJavaModelHooks(ModelCaches caches) {
        return new ModelHooks(caches);
    }

    @Bean
    EditHooks hookbeansJavaEditHooks(ModelCaches caches) {
        return new EditHooks(caches);
    }
}
