package dev.hookbeans.sample.nospring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.test.HookTester;
import dev.hookbeans.test.OneShotResult;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SecretFileGuardTests {

    @AutoClose
    final HookTester hooks = HookTester.of(SecretFileGuard.HOOK);

    @Test
    void deniesOnlySecretFiles() {
        assertThat(hooks.preToolUse().read("server/.env")).isDenied();
        assertThat(hooks.preToolUse().read("server/.env.example")).isUntouched();
    }

    @Test
    void deniesEmptyInput() {
        OneShotResult run = hooks.runOneShot("");

        assertThat(run.error()).isEqualTo(Kind.EMPTY_INPUT);
        assertThat(run.stdout()).contains("\"permissionDecision\":\"deny\"");
        assertThat(run.exitCode()).isZero();
    }
}
