package dev.hookbeans.java.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookTester;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The project's {@code mvnw} is a script that fails one test for each line {@code // fails NAME MESSAGE} in a source. */
class GateHooksTests {

    private static final String WRAPPER = """
            cat src/*.java | awk '$2 == "fails" {
              print "[ERROR] " $3 " -- Time elapsed: 1 s <<< FAILURE!"; $1 = $2 = $3 = ""; print; count++
            } END { print "[INFO] Tests run: 9, Failures: " count + 0 ", Errors: 0, Skipped: 0" }'
            """;

    private HookTester hooks;
    private TestEnvironment machine;
    private TestRepository repository;
    private Path invocations;
    private boolean enabled = true;

    @BeforeEach
    void createProject(@TempDir Path directory) throws IOException {
        hooks = HookTester.of(new GateHooks(_ -> enabled, _ -> Optional.empty()));
        machine = TestEnvironment.in(directory);
        invocations = Files.createFile(directory.resolve("invocations"));
        repository = TestRepository.create(machine, hooks.project().root());
        hooks.project().write("pom.xml", "<project/>").write("mvnw", "echo \"$*\" >> " + invocations + "\n" + WRAPPER);
        writeSource("Price", "");
        writeSource("Cart", "");
        commitAll();
    }

    @AfterEach
    void closeProject() {
        hooks.close();
        machine.close();
    }

    @Test
    void blocksUntilFailureIsFixed() {
        startTurn();
        writeSource("Price", "// fails rounds expected 3");
        assertThat(hooks.stop()).isBlocked().reason().contains("FAILED rounds\n  expected 3", "Full log: ");
        assertThat(hooks.stop()).isBlocked();

        writeSource("Price", "// fixed");
        assertThat(hooks.stop()).isUntouched();
    }

    @Test
    void blocksOnChangeThatTheTurnCommitted() {
        startTurn();
        writeSource("Price", "// fails rounds x");
        commitAll();
        assertThat(hooks.stop()).isBlocked();
    }

    @Test
    void runsNoBuildWithoutChangedBuildInput() {
        writeSource("Price", "// fails rounds x");
        startTurn();
        hooks.project().write("README.md", "Text");
        assertThat(hooks.stop()).isUntouched();
        assertThat(invocations).isEmptyFile();
    }

    @Test
    void buildsAfterUntrackedFileIsDeleted() throws IOException {
        writeSource("Tax", "");
        startTurn();
        Files.delete(hooks.project().resolve("src/Tax.java"));
        hooks.stop().send();
        assertThat(invocations).content().endsWith(" test\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void passesOnEarlierFailureInEditedFile(boolean committed) {
        writeSource("Price", "// fails rounds x");
        if (committed) {
            commitAll();
        }
        startTurn();
        writeSource("Price", "// fails rounds x\n// edited");
        assertThat(hooks.stop()).isPassed().systemMessage().contains("Failed before this turn too: rounds");
    }

    @Test
    void blocksOnNewFailureBesideEarlierOne() {
        writeSource("Cart", "// fails totals x");
        startTurn();
        writeSource("Price", "// fails rounds x");
        assertThat(hooks.stop()).isBlocked().reason().contains("FAILED rounds").doesNotContain("FAILED totals");
    }

    @Test
    void abandonedFailureDoesNotBlockNextTurn() {
        startTurn();
        writeSource("Price", "// fails rounds x");
        assertThat(hooks.stop()).isBlocked();

        startTurn();
        assertThat(hooks.stop()).isUntouched();
    }

    @Test
    void passesWithoutDocker() {
        startTurn();
        writeSource("Price", "// fails saves Could not find a valid Docker environment.");
        assertThat(hooks.stop()).isPassed().systemMessage().contains("lack of Docker", "saves");
    }

    @ParameterizedTest
    @ValueSource(strings = {"maven-no-network", "maven-offline", "gradle-offline"})
    void passesWithoutRepository(String log) {
        hooks.project()
                .write(
                        "mvnw",
                        "cat '" + RepositoryFiles.resolveFile("src/rig/build-logs/" + log + ".txt") + "'; exit 1");
        startTurn();
        writeSource("Price", "// edited");
        assertThat(hooks.stop())
                .isPassed()
                .systemMessage()
                .contains("lack of Docker, network")
                .doesNotContain("before");
    }

    @Test
    void reportsTimeout() {
        hooks.project().write("mvnw", "sleep 600").write(".hookbeans/java.yaml", "gate: {timeout: 1s}");
        startTurn();
        writeSource("Price", "// edited");
        assertThat(hooks.stop()).isPassed().systemMessage().contains("did not verify", "gate.timeout (1s)");
    }

    @Test
    void compileScopeRunsNoTests() {
        hooks.project().write(".hookbeans/java.yaml", "gate: {scope: compile}");
        startTurn();
        writeSource("Price", "// edited");
        hooks.stop().send();
        assertThat(invocations).content().endsWith(" test-compile\n");
    }

    @Test
    void runsNothingWhileSwitchedOff() {
        enabled = false;
        startTurn();
        writeSource("Price", "// fails rounds x");
        assertThat(hooks.stop()).isUntouched();
        assertThat(invocations).isEmptyFile();
    }

    @Test
    void reportsInvalidSettingsAtSessionStart() {
        hooks.project().write(".hookbeans/java.yaml", "gate: {scope: some}");
        assertThat(hooks.sessionStart()).systemMessage().contains(".hookbeans/java.yaml:1");
    }

    /** Backdates the files, since a turn includes what changed a few milliseconds before it. */
    private void startTurn() {
        for (String path : List.of("pom.xml", "src/Price.java", "src/Cart.java")) {
            hooks.project().resolve(path).toFile().setLastModified(0);
        }
        hooks.userPromptSubmit("Go").send();
    }

    private void writeSource(String name, String text) {
        hooks.project().write("src/" + name + ".java", text + "\n");
    }

    private void commitAll() {
        repository.runGit("add", "-A");
        repository.runGit("commit", "-qm", "Change sources");
    }
}
