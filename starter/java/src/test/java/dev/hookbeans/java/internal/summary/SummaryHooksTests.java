package dev.hookbeans.java.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookTester;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryHooksTests {

    private static final Path LOG = RepositoryFiles.resolveFile("src/rig/build-logs/maven-tests.txt");

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"./mvnw -pl web clean verify", "mvn test", "./gradlew :web:test --tests Shop"})
    void functionPrintsSummaryAndKeepsExitCode(String command) throws IOException {
        TestEnvironment.Result result = runInAgentShell(command);
        assertThat(result.exitCode()).isEqualTo(7);
        assertThat(result.out()).startsWith(ShellFunctions.LOG_PREFIX).contains("expected: <90> but was: <0>");
        assertThat((long) result.out().length()).isLessThan(Files.size(LOG) / 10);
        String logFile = result.out().lines().findFirst().orElseThrow().substring(ShellFunctions.LOG_PREFIX.length());
        assertThat(Path.of(logFile)).hasSameBinaryContentAs(LOG);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mvn dependency:tree",
                "mvn compile exec:java",
                "mvn -X test",
                "mvn --version",
                "./gradlew dependencies",
                "./gradlew test --info",
                "mvn test | cat",
                "mvn test > out.txt 2>&1; cat out.txt",
                "command mvn test"
            })
    void requestedOutputIsUnchanged(String command) throws IOException {
        assertThat(runInAgentShell(command).out()).isEqualTo(Files.readString(LOG));
    }

    @Test
    void addsSummaryToFailureThatNoFunctionCondensed() throws IOException {
        try (HookTester hooks = HookTester.of(new SummaryHooks(_ -> true))) {
            assertThat(hooks.postToolUseFailure().bash("timeout 60 ./mvnw test").with("error", Files.readString(LOG)))
                    .context()
                    .contains("FAILED com.example.pricing.PriceTests.appliesDiscount");
        }
    }

    @Test
    void ignoresFailureOfOtherCommand() throws IOException {
        try (HookTester hooks = HookTester.of(new SummaryHooks(_ -> true))) {
            assertThat(hooks.postToolUseFailure().bash("cat mvn.log missing").with("error", Files.readString(LOG)))
                    .isUntouched();
        }
    }

    private TestEnvironment.Result runInAgentShell(String command) throws IOException {
        try (TestEnvironment machine = TestEnvironment.in(root)) {
            for (String program : List.of("project/mvnw", "project/gradlew", "bin/mvn")) {
                machine.writeFile(program, "#!/bin/sh\ncat '" + LOG + "'\nexit 7\n")
                        .toFile()
                        .setExecutable(true);
            }
            machine.getVariables().put("PATH", root.resolve("bin") + ":/usr/bin:/bin");
            machine.getVariables().put("TMPDIR", root.toString());
            Path environmentFile = root.resolve("environment.sh");
            ShellFunctions.install(environmentFile, root.resolve("user's state"), machine.getProject());
            return machine.run(List.of("bash", "-c", "exec 2>&1; source " + environmentFile + "; " + command));
        }
    }
}
