package dev.hookbeans.policy;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.Tool;
import dev.hookbeans.project.ClaudeProject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/**
 * Registers {@code policy.beans} guards, ten by default. One applies the same check as the Go and JavaScript hooks,
 * updates session state and reads the project's settings. Each of the others searches the command for one phrase.
 */
@Configuration(proxyBeanMethods = false)
@Import(BenchmarkHooks.Registrar.class)
class BenchmarkHooks {

    @Tool("Bash|Read|Write")
    record ToolCallInput(
            @Nullable String command,
            @Nullable String filePath,
            @Nullable String content) {

        String getCommandOrPath() {
            return command != null ? command : Objects.toString(filePath, "");
        }
    }

    record CallCount(long count) {}

    @ClaudeHooks
    @ConditionalOnBooleanProperty(name = "policy.primary", matchIfMissing = true)
    static class PrimaryGuard {

        @OnPreToolUse
        PreToolUse.Decision checkCall(ToolCallInput call, SessionState<CallCount> calls, ClaudeProject project) {
            calls.update(new CallCount(0), before -> new CallCount(before.count() + 1));
            boolean isStrict = project.settings().get("/env/STRICT").isPresent();
            boolean isHarmful = call.getCommandOrPath().contains("rm -rf")
                    || Objects.toString(call.content(), "").contains("rm -rf");
            return isHarmful && isStrict ? PreToolUse.deny("Not that") : PreToolUse.pass();
        }
    }

    /**
     * A guard that searches the command for one phrase. Its profile is never active, which excludes the class from
     * component scanning, so only {@link Registrar} creates it.
     */
    @ClaudeHooks
    @Profile("registered-by-hand")
    static class PhraseRule {

        private final String phrase;

        PhraseRule(String phrase) {
            this.phrase = phrase;
        }

        @OnPreToolUse
        PreToolUse.Decision checkPhrase(ToolCallInput call) {
            return call.getCommandOrPath().contains(phrase) ? PreToolUse.deny(phrase) : PreToolUse.pass();
        }
    }

    /** Registers the configured number of guard beans. */
    static class Registrar implements ImportBeanDefinitionRegistrar {

        private final int beanCount;

        Registrar(Environment environment) {
            beanCount = environment.getProperty("policy.beans", Integer.class, 10);
        }

        @Override
        public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
            for (int i = 1; i < beanCount; i++) {
                String phrase = "forbidden-" + i;
                registry.registerBeanDefinition(
                        phrase, new RootBeanDefinition(PhraseRule.class, () -> new PhraseRule(phrase)));
            }
        }
    }
}
