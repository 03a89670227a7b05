package dev.hookbeans.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TurnChangesTests {

    private TestEnvironment machine;
    private TestRepository repository;
    private Path root;
    private TurnTracker.Baseline baseline;

    @BeforeEach
    void startTurn(@TempDir Path directory) {
        machine = TestEnvironment.in(directory);
        root = machine.getProject();
        repository = TestRepository.create(machine, root);
        machine.writeFile("project/.gitignore", "*.log\n");
        machine.writeFile("project/src/A.java", "old");
        repository.runGit("add", "-A");
        repository.runGit("commit", "-qm", "Add A");
        machine.writeFile("project/Earlier.java", "").toFile().setLastModified(0);
        baseline = new TurnTracker.Baseline(
                System.currentTimeMillis() - 20,
                repository.runGit("rev-parse", "HEAD").strip());
    }

    @AfterEach
    void closeMachine() {
        machine.close();
    }

    @Test
    void omitsIgnoredFilesAndEarlierChanges() {
        Path created = machine.writeFile("project/B.java", "");
        machine.writeFile("project/build.log", "");
        assertThat(findChanges().modifiedFiles()).containsExactly(created);
    }

    @Test
    void includesChangesThatTheTurnCommitted() {
        Path file = machine.writeFile("project/src/A.java", "new");
        repository.runGit("commit", "-qam", "Change A");
        assertThat(findChanges().modifiedFiles()).containsExactly(file);
        assertThat(findChanges().readBaseContent(file)).contains("old");
    }

    @Test
    void listsFileOfDeletedDirectory() throws Exception {
        Files.delete(root.resolve("src/A.java"));
        Files.delete(root.resolve("src"));
        assertThat(findChanges().deletedFiles()).containsExactly(root.resolve("src/A.java"));
    }

    private TurnChanges findChanges() {
        return new TurnChanges(new GitClient(root), baseline);
    }
}
