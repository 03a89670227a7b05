package dev.hookbeans.testsupport;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real git repository in a {@link TestEnvironment}. */
public record TestRepository(TestEnvironment testEnvironment, Path root) {

    /** Creates a repository with one empty commit. */
    public static TestRepository create(TestEnvironment testEnvironment, Path root) {
        new TestRepository(testEnvironment, testEnvironment.getRoot()).runGit("init", "-q", root.toString());
        TestRepository repository = new TestRepository(testEnvironment, root);
        repository.runGit("commit", "-q", "--allow-empty", "-m", "Initial commit");
        return repository;
    }

    public TestRepository addWorktree(Path directory) {
        runGit("worktree", "add", "-q", directory.toString());
        return new TestRepository(testEnvironment, directory);
    }

    /** The files that {@code git add -A} would add. */
    public List<String> listAddableFiles() {
        return runGit("ls-files", "--others", "--exclude-standard").lines().toList();
    }

    /** Runs git with {@code arguments}, and returns its standard output. */
    public String runGit(String... arguments) {
        List<String> command = new ArrayList<>(
                List.of("git", "-C", root.toString(), "-c", "user.name=test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(arguments));
        TestEnvironment.Result result = testEnvironment.run(command);
        if (result.exitCode() != 0) {
            throw new IllegalStateException(command + " failed: " + result);
        }
        return result.out();
    }
}
