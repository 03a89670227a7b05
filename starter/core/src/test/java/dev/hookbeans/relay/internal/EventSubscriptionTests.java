package dev.hookbeans.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.UnknownEvent;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventSubscriptionTests {

    @Test
    void separatesGuardedAndUnguardedSubscriptions() {
        assertThat(formatSubscriptions(
                        createDecidingHook("PreToolUse", "Bash"),
                        createDecidingHook("PreToolUse", "Write"),
                        createObserver("PreToolUse", "Read|Bash")))
                .containsExactly(
                        "PreSkillShellCommand  guarded",
                        "PreToolUse Bash|Monitor|Write guarded",
                        "PreToolUse Read",
                        "SessionStart");
    }

    @Test
    void excludesGuardedToolsFromWildcardSubscription() {
        assertThat(formatSubscriptions(createDecidingHook("PreToolUse", "Bash"), createObserver("PreToolUse", "")))
                .containsExactly(
                        "PreSkillShellCommand  guarded",
                        "PreToolUse Bash|Monitor guarded",
                        "PreToolUse ^(?!.*(?:^(?:Bash|Monitor)$))",
                        "SessionStart");
    }

    @Test
    void subscribesToSkillCommandsOnlyForShellHooks() {
        assertThat(formatSubscriptions(createDecidingHook("PreToolUse", "Write")))
                .containsExactly("PreToolUse Write guarded", "SessionStart");
        assertThat(formatSubscriptions(createDecidingHook("PreToolUse", "Write"), createObserver("PreToolUse", "Bash")))
                .containsExactly(
                        "PreSkillShellCommand", "PreToolUse Write guarded", "PreToolUse Bash|Monitor", "SessionStart");
    }

    @Test
    void omitsWorktreeCreateForObserver() {
        assertThat(formatSubscriptions(createObserver("WorktreeCreate", ""))).containsExactly("SessionStart");
        assertThat(EventSubscription.of(
                        List.of(), List.of(EventType.named("WorktreeCreate")), DispatchOptions.of("test")))
                .hasSize(1);
        assertThat(formatSubscriptions(createDecidingHook("WorktreeCreate", "")))
                .contains("WorktreeCreate");
    }

    @Test
    void watchedFilesKeepTheirNames() {
        assertThat(formatSubscriptions(createObserver("FileChanged", ".env"), createObserver("FileChanged", "pom.xml")))
                .containsExactly("FileChanged .env", "FileChanged pom.xml", "SessionStart");
    }

    @Test
    void relayTimeoutExceedsDispatcherDeadline() {
        Hook slow = Hook.on("Stop").timeout(Duration.ofMinutes(5)).observe((_, _) -> {});
        DispatchOptions options = DispatchOptions.of("test");

        assertThat(EventSubscription.of(List.of(slow), List.of(), options)
                        .get(1)
                        .seconds())
                .isGreaterThan(options.getTotalTimeout(List.of(slow)).toSeconds())
                .isGreaterThan(300);
    }

    private static List<String> formatSubscriptions(Hook... hooks) {
        return EventSubscription.of(List.of(hooks), List.of(), DispatchOptions.of("test")).stream()
                .map(subscription -> (subscription.event() + " " + subscription.matcher()
                                + (subscription.guarded() ? " guarded" : ""))
                        .strip())
                .toList();
    }

    private static Hook createDecidingHook(String event, String matcher) {
        return Hook.on(event).matcher(matcher).decide(any -> UnknownEvent.pass());
    }

    private static Hook createObserver(String event, String matcher) {
        return Hook.on(event).matcher(matcher).observe((any, call) -> {});
    }
}
