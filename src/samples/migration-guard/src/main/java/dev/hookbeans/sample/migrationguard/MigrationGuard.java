package dev.hookbeans.sample.migrationguard;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.FileChangeInput;
import java.io.IOException;
import java.util.regex.Pattern;

/** Denies changes to a versioned Flyway migration that has been committed. */
@ClaudeHooks
class MigrationGuard {

    /** Versioned migrations only: a repeatable one, {@code R__name.sql}, is meant to change. */
    private static final Pattern VERSIONED = Pattern.compile("V[\\d._]+__.+\\.sql");

    private final GitClient git;

    MigrationGuard(GitClient git) {
        this.git = git;
    }

    @OnPreToolUse // If git cannot be run, this throws and the edit is denied.
    PreToolUse.Decision protectCommittedMigration(FileChangeInput change) throws IOException, InterruptedException {
        String name = String.valueOf(change.filePath().getFileName());
        return VERSIONED.matcher(name).matches() && git.hasCommitted(change.filePath())
                ? PreToolUse.deny(name + " is committed, so Flyway may have applied it and would reject the change."
                        + " Add a migration with a higher version.")
                : PreToolUse.pass();
    }
}
