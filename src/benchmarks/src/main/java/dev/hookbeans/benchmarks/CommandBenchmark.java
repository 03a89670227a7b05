package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;

/** Measures the {@code hookbeans} launcher, process start included, on one small plugin and one small project. */
final class CommandBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(scratch)) {
            String hookbeans = installLauncher(testEnvironment);
            String plugin =
                    RepositoryFiles.resolveFile("src/rig/cases/plugin-complete").toString();
            testEnvironment.writeFile(
                    "project/.claude/settings.json",
                    "{\"model\":\"opus\",\"permissions\":{\"deny\":[\"Bash(rm *)\"]}}");
            List<String> validate = List.of(RepositoryFiles.resolveClaude().toString(), "plugin", "validate", plugin);
            new InterleavedTimer("One small plugin or project, whole process")
                    .add(
                            "claude plugin validate",
                            () -> testEnvironment.run(validate),
                            result -> result.exitCode() == 0)
                    .add(
                            "hookbeans doctor",
                            () -> testEnvironment.run(List.of(hookbeans, "doctor", plugin)),
                            result -> result.exitCode() == 0)
                    .add(
                            "hookbeans settings",
                            () -> testEnvironment.run(List.of(hookbeans, "settings", ".")),
                            result -> result.out().contains("opus"))
                    .run(2, 15);
        }
    }

    /** Installs the {@code hookbeans} launcher script in the test environment, and returns its path. */
    static String installLauncher(TestEnvironment testEnvironment) {
        TestEnvironment.Result result = testEnvironment.run(TestEnvironment.buildJavaJarCommand(
                RepositoryFiles.resolveFile("console-app/target/hookbeans.jar"), "link"));
        if (result.exitCode() != 0) {
            throw new IllegalStateException(result.toString());
        }
        return testEnvironment.getHome().resolve(".local/bin/hookbeans").toString();
    }
}
