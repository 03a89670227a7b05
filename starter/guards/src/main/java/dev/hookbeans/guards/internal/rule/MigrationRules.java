package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognizes changes to the Flyway and Liquibase migrations in the current commit. */
final class MigrationRules {

    /**
     * Matches the file name of a Flyway migration, except a repeatable one ({@code R__}), which is meant to be edited.
     */
    private static final Pattern FLYWAY_NAME = Pattern.compile("[VB]\\d[\\d._]*__.*\\.(?:sql|java|kt)");

    private static final Pattern LIQUIBASE_PATH =
            Pattern.compile("(?i)(?=.*(?:changelog|changeset|liquibase|/db/)).*\\.(?:xml|ya?ml|json|sql)");
    private static final Pattern CHANGE_SET = Pattern.compile("<changeSet\\b|\\bchangeSet\"?\\s?:|--\\s?changeset\\b");
    private static final Pattern CLOSING_TAG = Pattern.compile("</databaseChangeLog>\\s*+$");
    private static final Set<String> METADATA_PROGRAMS = Set.of("chmod", "chown", "chgrp", "touch", "mkdir");

    private final Workspace workspace;

    MigrationRules(Workspace workspace) {
        this.workspace = workspace;
    }

    boolean changesMigration(FileAccess change) {
        Path path = change.path().or(change::knownPath).orElse(null);
        if (path == null || METADATA_PROGRAMS.contains(change.command().program())) {
            return false;
        }
        if (change.word().isDynamic()) {
            List<String> patterns = FileListing.findSource(change)
                    .map(FileListing::listNamePatterns)
                    .orElse(List.of());
            return !patterns.isEmpty()
                    && listCommittedFiles(path)
                            .anyMatch(file -> isMigration(file)
                                    && patterns.stream()
                                            .anyMatch(pattern -> Workspace.matchesName(
                                                    pattern, String.valueOf(file.getFileName()))));
        }
        if (change.word().isGlob() || (change.kind() == FileAccess.Kind.DELETE && Files.isDirectory(path))) {
            // Deleting a whole module or source tree is not an edit of its migrations.
            return path.toString().matches("(?i).*(?:migration|changelog|flyway|liquibase|\\bdb\\b|\\.sql$).*")
                    && listCommittedFiles(change.knownPath().orElse(path))
                            .anyMatch(file -> change.affects(file) && isMigration(file));
        }
        boolean appends = change.command().redirections().stream()
                .anyMatch(redirection -> redirection.target().equals(change.word())
                        && redirection.operator().equals(">>"));
        return (!appends || isFlywayMigration(path)) && readCommittedMigration(path) != null;
    }

    /** Returns whether replacing the text of {@code file} by {@code result} changes what is committed in it. */
    boolean changesMigration(Path file, Supplier<String> result) {
        String committed = readCommittedMigration(file);
        if (committed == null) {
            return false;
        }
        String newText = result.get();
        if (committed.equals(newText)) {
            return false;
        }
        // A Liquibase changelog may grow by new change sets and includes after the committed ones.
        String existing = CLOSING_TAG.matcher(committed).replaceFirst("").stripTrailing();
        if (file.toString().endsWith(".json")) {
            existing = existing.replaceFirst("\\s*+]\\s*+}$", "");
        }
        return isFlywayMigration(file)
                || !newText.startsWith(existing)
                || !newText.substring(existing.length()).matches("(?s)[\\s,]*+(?:(?:<|--|- |#|\\{|]).*)?");
    }

    private @Nullable String readCommittedMigration(Path file) {
        Path real = workspace.resolveLinks(file);
        if (!isMigration(real)) {
            return null;
        }
        return workspace
                .readGitOutput(real.resolveSibling(""), "cat-file", "blob", "HEAD:./" + real.getFileName())
                .map(text -> text.replace("\r\n", "\n").replaceFirst("^\uFEFF", ""))
                .orElse(null);
    }

    private Stream<Path> listCommittedFiles(Path directory) {
        return workspace.readGitOutput(directory, "ls-tree", "-r", "-z", "--name-only", "HEAD").stream()
                .flatMap(output -> Stream.of(output.split("\0", -1)))
                .filter(name -> !name.isEmpty())
                .map(directory::resolve);
    }

    private static boolean isMigration(Path file) {
        return isFlywayMigration(file)
                ? Files.isRegularFile(file)
                : LIQUIBASE_PATH.matcher(file.toString().replace('\\', '/')).matches()
                        && CHANGE_SET.matcher(DataRules.readText(file)).find();
    }

    private static boolean isFlywayMigration(Path file) {
        return FLYWAY_NAME.matcher(String.valueOf(file.getFileName())).matches();
    }
}
