package dev.hookbeans.sample.migrationguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.given;

import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.bean.override.mockito.MockitoBean;

@ClaudeHookTest(MigrationGuard.class)
class MigrationGuardTests {

    @Autowired
    HookTester hooks;

    @MockitoBean
    GitClient git;

    @Test
    void committedMigrationCannotBeChanged() throws Exception {
        given(git.hasCommitted(hooks.project().resolve("db/V1__orders.sql"))).willReturn(true);

        assertThat(hooks.preToolUse().edit("db/V1__orders.sql", "int", "bigint"))
                .isDenied()
                .reason()
                .contains("higher version");
        assertThat(hooks.preToolUse().write("db/V1__orders.sql", "")).isDenied();
        assertThat(hooks.preToolUse().write("db/V2__wider_ids.sql", "")).isUntouched();
    }

    @Test
    void passesOtherCommittedFiles() throws Exception {
        given(git.hasCommitted(any())).willReturn(true);

        assertThat(hooks.preToolUse().write("db/R__views.sql", "")).isUntouched();
        assertThat(hooks.preToolUse().write("README.md", "")).isUntouched();
    }

    @Test
    void deniesEditWhenGitIsMissing() throws Exception {
        given(git.hasCommitted(any())).willThrow(new IOException("Cannot run git"));

        assertThat(hooks.preToolUse().write("db/V1__orders.sql", ""))
                .hasFailed(Kind.HANDLER)
                .isDenied();
    }
}
