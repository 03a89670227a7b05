package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.OnKind;
import dev.hookbeans.event.EventKind;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ThoughtEventTests {

    static class Audit {
        @OnKind(EventKind.AFTER_THOUGHT)
        void recordThought() {}
    }

    @AutoClose
    final HookTester hooks = HookTester.of(new Audit());

    @Test
    void kindReceivesCursorThought() {
        HookResult result = hooks.as("cursor").send("""
                {"hook_event_name":"afterAgentThought","conversation_id":"one","workspace_roots":["/"],"text":"Plan"}""");

        assertThat(result).wasHandledBy("Audit#recordThought");
    }
}
