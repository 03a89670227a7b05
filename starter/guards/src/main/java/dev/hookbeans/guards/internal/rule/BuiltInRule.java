package dev.hookbeans.guards.internal.rule;

import static dev.hookbeans.guards.internal.rule.RuleDecision.ASK;
import static dev.hookbeans.guards.internal.rule.RuleDecision.DENY;

/** The built-in rules. Users' files contain the ids, so they must not change. */
public enum BuiltInRule implements Rule {
    FORCE_PUSH(
            "git.force-push",
            DENY,
            "Force pushes rewrite shared history. Push a new commit instead, or use --force-with-lease on your own branch."),
    DELETE_REMOTE_REF(
            "git.delete-remote-ref",
            ASK,
            "This deletes a branch or tag on the remote, for everyone. Leave that to the merge of its pull request."),
    DISCARD_CHANGES(
            "git.discard-changes",
            DENY,
            "This discards uncommitted changes, which git cannot restore. Use `git stash`, which keeps them."),
    CLEAN_UNTRACKED(
            "git.clean",
            DENY,
            "This deletes untracked files, which git cannot restore. List them with `git clean -n`, or use `git stash -u`."),
    DROP_STASH("git.drop-stash", ASK, "This deletes stashed changes. Use `git stash pop`, or leave the stash."),
    DELETE_BRANCH(
            "git.delete-branch",
            ASK,
            "This deletes or overwrites a branch even if it is unmerged. Use `git branch -d`, or a new branch name."),
    DISCARD_HISTORY(
            "git.discard-history",
            ASK,
            "This rewrites all history, or removes the references that recover lost commits. Do it in a separate clone."),
    SKIP_HOOKS("git.skip-hooks", DENY, "This skips the repository's git hooks. Fix what the hooks report instead."),
    DELETE_PROJECT(
            "files.delete-project",
            DENY,
            "This deletes the project or its repository. Name the files or subdirectories to delete."),
    DELETE_OUTSIDE(
            "files.delete-outside",
            DENY,
            "This deletes files in bulk outside the project and the temporary directories. Ask the user to delete them."),
    DELETE_CACHE(
            "files.delete-cache",
            ASK,
            "This deletes a cache that other projects share. Refresh it instead, as with `mvn -U` or `--refresh-dependencies`."),
    DELETE_UNKNOWN(
            "files.delete-unknown",
            ASK,
            "This deletes files in bulk that are known only at run time. List them first, then delete them by literal path."),
    OVERWRITE(
            "files.overwrite",
            ASK,
            "This destroys a file's content beyond recovery. Move the file aside, or write to a new file."),
    DEVICE(
            "files.device",
            DENY,
            "This overwrites, formats or repartitions a storage device. Use an image file, or ask the user to run it."),
    SYSTEM_CHANGE(
            "system.change",
            ASK,
            "This can make the system or the user's account unusable. Keep the change inside the project."),
    KILL_ALL(
            "system.kill-all",
            DENY,
            "This kills every JVM or every process, the user's IDE included. Find the one process with `jps -l`, and kill its id."),
    MIGRATION_CLEAN(
            "database.clean",
            DENY,
            "This drops every object in the configured database. Add a migration, or test against a disposable database."),
    SCHEMA_PROPERTY(
            "database.schema-property",
            ASK,
            "This property lets the application drop its database schema. Use `validate` and a migration."),
    DESTRUCTIVE_QUERY(
            "database.destructive-query",
            ASK,
            "This drops data, or changes every row. Add a WHERE clause, or put the change into a migration."),
    PUBLISH(
            "build.publish",
            ASK,
            "This publishes or releases artifacts, which cannot be withdrawn. Use `mvn install` or `publishToMavenLocal`."),
    REMOVE_VOLUMES(
            "container.remove-volumes",
            ASK,
            "This removes volumes or all containers, with their data. Stop the containers by name, and keep the volumes."),
    CLUSTER_DELETE("cluster.delete", ASK, "This deletes cluster resources. Preview it with --dry-run."),
    CLOUD_DELETE(
            "cloud.delete",
            ASK,
            "This deletes infrastructure or hosted data. Show the user a plan or a listing of what would be deleted."),
    READ_SECRET(
            "secrets.read",
            DENY,
            "This discloses credentials, which must not reach the model. Use a template such as .env.example, or ask the user."),
    REDACT_OUTPUT(
            "secrets.redact",
            DENY,
            "Credentials in this output were replaced by a marker. Refer to them by variable name, and do not write the marker to a file."),
    EDIT_MIGRATION(
            "edits.committed-migration",
            DENY,
            "This migration is committed, so databases may have recorded its checksum. Add a new migration instead."),
    UNPARSED_SCRIPT(
            "shell.unparsed",
            ASK,
            "This script could not be fully analyzed, and may match a rule. Correct its syntax, or split it into shorter commands."),
    CHANGE_GUARDS(
            "guards.change", ASK, "This changes the guards or switches them off. That is for the user to decide.");

    private final String id;
    private final RuleDecision decision;
    private final String reason;

    BuiltInRule(String id, RuleDecision decision, String reason) {
        this.id = id;
        this.decision = decision;
        this.reason = reason;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public RuleDecision decision() {
        return decision;
    }

    @Override
    public String reason() {
        return reason;
    }
}
