package dev.hookbeans.beans.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookbeans.annotation.OnEvent;
import dev.hookbeans.annotation.OnKind;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPostToolUseFailure;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.event.UnknownEvent;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.event.tool.Tool;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.annotation.Order;

class AnnotatedHookFactoryTests {

    @Tool("mcp__jira__create")
    record NewIssue(String summary) {}

    record InputWithoutToolAnnotation(String summary) {}

    @Order(7)
    static class AnnotatedHooks {

        @OnPreToolUse(timeout = "2m", onFailure = OnFailure.PASS)
        PreToolUse.Decision issues(NewIssue issue) {
            return PreToolUse.pass();
        }

        @Order(1)
        @OnPostToolUse
        @OnPostToolUseFailure(matcher = "Bash|Read")
        void both(ToolEvent event) {}

        @OnEvent("FutureEvent")
        UnknownEvent.Decision newer(UnknownEvent event) {
            return UnknownEvent.pass();
        }
    }

    static class EventKindHooks {

        @OnKind(value = EventKind.BEFORE_EDIT, timeout = "1s")
        PreToolUse.Decision protect(FileChangeInput change) {
            return PreToolUse.pass();
        }
    }

    @Test
    void derivesEventAndMatcherFromKind() {
        assertThat(new AnnotatedHookFactory().createHooks(new EventKindHooks()))
                .singleElement()
                .extracting(hook -> hook.event().name(), hook -> "" + hook.matcher(), Hook::timeout, Hook::failsClosed)
                .containsExactly("PreToolUse", "Write|Edit", Duration.ofSeconds(1), true);
    }

    @Test
    void eachAnnotationBecomesAHook() {
        List<Hook> hooks = new AnnotatedHookFactory().createHooks(new AnnotatedHooks());

        assertThat(hooks)
                .extracting(hook ->
                        String.join(" ", hook.name(), hook.event().name(), "" + hook.matcher(), "" + hook.order()))
                .containsExactlyInAnyOrder(
                        "AnnotatedHooks#issues PreToolUse mcp__jira__create 7",
                        "AnnotatedHooks#both PostToolUse  1",
                        "AnnotatedHooks#both PostToolUseFailure Bash|Read 1",
                        "AnnotatedHooks#newer FutureEvent  7");
        assertThat(hooks).filteredOn(Hook::isGuard).singleElement().satisfies(guard -> {
            assertThat(guard.timeout()).isEqualTo(Duration.ofMinutes(2));
            assertThat(guard.failsClosed()).isFalse();
        });
    }

    @Test
    void everyEventHasItsAnnotation() throws ClassNotFoundException {
        for (EventType event : EventType.known()) {
            Class<?> annotation = Class.forName("dev.hookbeans.annotation.On" + event.name());

            assertThat(annotation.getAnnotation(OnEvent.class).value()).isEqualTo(event.name());
        }
    }

    @SuppressWarnings("unused") // They are found by reflection.
    static List<Arguments> invalidHookMethods() {
        return List.of(
                arguments("handles PreToolUse but returns Stop.Decision. Return PreToolUse.Decision", new Object() {
                    @OnPreToolUse
                    Stop.Decision hook() {
                        return Stop.pass();
                    }
                }),
                arguments("returns Context, and that event does not accept context", new Object() {
                    @OnStop
                    Context hook() {
                        return Context.none();
                    }
                }),
                arguments("Only a PreToolUse hook can rewrite", new Object() {
                    @OnPostToolUse
                    PreToolUse.Rewrite hook() {
                        return PreToolUse.unchanged();
                    }
                }),
                arguments("handles PreToolUse but takes Stop", new Object() {
                    @OnPreToolUse
                    void hook(Stop stop) {}
                }),
                arguments("takes java.lang.String, which no event supplies", new Object() {
                    @OnPreToolUse
                    void hook(String command) {}
                }),
                arguments("PreToolUse has no tool response", new Object() {
                    @OnPreToolUse
                    void hook(BashResponse response) {}
                }),
                arguments("is for Bash, but also matches other tools", new Object() {
                    @OnPreToolUse(matcher = "Bash|Read")
                    void hook(BashInput bash) {}
                }),
                arguments("takes a record that names no tool", new Object() {
                    @OnPreToolUse
                    void hook(InputWithoutToolAnnotation input) {}
                }),
                arguments("which the agent cannot compile", new Object() {
                    @OnPreToolUse(matcher = "*Edit")
                    void hook() {}
                }),
                arguments("is a permission rule", new Object() {
                    @OnPreToolUse(matcher = "Bash(git *)")
                    void hook() {}
                }),
                arguments("ignores matchers on Stop", new Object() {
                    @OnStop(matcher = "Bash")
                    void hook() {}
                }),
                arguments("Remove onFailure", new Object() {
                    @OnStop(onFailure = OnFailure.BLOCK)
                    void hook() {}
                }),
                arguments("Give a number and a unit", new Object() {
                    @OnStop(timeout = "30")
                    void hook() {}
                }),
                arguments("SessionState without a type", new Object() {
                    @OnStop
                    void hook(SessionState<?> state) {}
                }));
    }

    @ParameterizedTest
    @MethodSource("invalidHookMethods")
    void rejectsInvalidMethodWithItsName(String message, Object bean) {
        assertThatExceptionOfType(Hook.DefinitionException.class)
                .isThrownBy(() -> new AnnotatedHookFactory().createHooks(bean))
                .withMessageContaining("#hook ")
                .withMessageContaining(message);
    }
}
