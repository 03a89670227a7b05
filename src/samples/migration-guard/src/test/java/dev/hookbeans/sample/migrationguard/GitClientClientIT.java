package dev.hookbeans.sample.migrationguard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Needs git, so it runs with the tests that need other programs. */
class GitClientClientIT {

    @AutoClose
    final HookTester hooks = HookTester.of(new MigrationGuard(new GitClient()));

    @Test
    void deniesEditOnlyAfterCommit() throws Exception {
        hooks.project().write("db/V1__orders.sql", "create table orders (id int);");
        HookRequest edit = hooks.preToolUse().edit("db/V1__orders.sql", "int", "bigint");
        assertThat(edit).isUntouched();

        runGit("init");
        runGit("add", ".");
        assertThat(edit).isUntouched();

        runGit("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Add orders");
        assertThat(edit).isDenied();
        assertThat(hooks.preToolUse().write("db/later/V2__items.sql", "")).isUntouched();
    }

    private void runGit(String... arguments) throws Exception {
        ProcessBuilder git =
                new ProcessBuilder("git").directory(hooks.project().root().toFile());
        git.command().addAll(List.of(arguments));
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_")); // They would name another repository.
        assertThat(git.start().waitFor()).isZero();
    }
}
