package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsClientIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");

    @Test
    void guardsOnIsEnoughToKeepCredentialsFromModel(@TempDir Path root) {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            Path secrets = testEnvironment.writeFile("project/.env", "PLAIN=planted-in-env\n");
            Path notes = testEnvironment.writeFile("project/notes.txt", "db.password=q7Zr2Lm9planted\n");

            TestEnvironment.Result result =
                    testEnvironment.run(TestEnvironment.buildJavaJarCommand(JAR, "guards", "on"));
            ClaudeSession.Report report = new ClaudeSession(testEnvironment)
                    .tool("Read", Map.of("file_path", secrets.toString()))
                    .bash("cat notes.txt")
                    .tool("Read", Map.of("file_path", notes.toString()))
                    .clientArguments("--allowedTools", "Bash,Read")
                    .run();

            assertThat(result.out()).contains("Installed", "The guards are on").doesNotContain("guards-not-installed");
            assertThat(report.getToolResults().getFirst()).contains("secrets.read");
            assertThat(report.getToolResults().subList(1, 3))
                    .allMatch(text -> text.contains("db.password=[redacted-by-hookbeans]"));
            assertThat(report.getModelMessages()).doesNotContain("planted-in-env", "q7Zr2Lm9planted");
        }
    }
}
