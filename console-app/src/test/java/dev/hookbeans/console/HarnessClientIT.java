package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hookbeans.jar} serving the harness to the real Claude Code. */
class HarnessClientIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");
    private static final String OLD_JACKSON = "import com.fasterxml.jackson.databind.ObjectMapper;\n\nclass Feed {}\n";

    @TempDir
    Path root;

    @Test
    void gateDeniesUntilSkillIsReadAndMatchesProduceFeedback() {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            testEnvironment.writeFile(
                    "project/build.gradle", "plugins { id 'org.springframework.boot' version '4.2.0' }");
            testEnvironment.writeFile("project/.hookbeans/harness.yaml", "gate: enforce\nreference: false\n");
            runHookbeans(testEnvironment, "hooks", "install");
            assertThat(runHookbeans(testEnvironment, "harness", "on"))
                    .contains("is on")
                    .doesNotContain("harness-not-wired");
            Map<String, String> write =
                    Map.of("file_path", testEnvironment.getProject() + "/Feed.java", "content", OLD_JACKSON);

            ClaudeSession.Report session = new ClaudeSession(testEnvironment)
                    .tool("Write", write)
                    .tool("Skill", Map.of("skill", "spring-jackson3"))
                    .tool("Write", write)
                    .bash("echo 'class Shop { @MockBean Object clock; }' > Shop.java")
                    .turn("Done.")
                    .turn("I will fix it.")
                    .clientArguments("--allowedTools", "Write,Bash,Skill")
                    .run();

            assertThat(session.getToolResults().getFirst())
                    .contains("Feed.java was not written", "spring-jackson3/SKILL.md");
            assertThat(testEnvironment.getProject().resolve("Feed.java")).hasContent(OLD_JACKSON);
            assertThat(session.getModelMessages())
                    .containsSubsequence(
                            "Modules on Spring Boot 4",
                            "Defaults that changed",
                            "[critical] jackson2-imports",
                            "Feed.java:1",
                            "changed through the shell",
                            "Shop.java:1");

            ClaudeSession.Report command = new ClaudeSession(testEnvironment)
                    .turn("Never asked.")
                    .rigArguments("--prompt", "/harness off")
                    .run();

            assertThat(command.getClientOutput()).contains("Hookbeans harness: off.");
            assertThat(runHookbeans(testEnvironment, "harness", "statusline")).isEmpty();

            ClaudeSession.Report off = new ClaudeSession(testEnvironment)
                    .tool("Skill", Map.of("skill", "harness", "args", "on"))
                    .tool(
                            "Write",
                            Map.of("file_path", testEnvironment.getProject() + "/News.java", "content", OLD_JACKSON))
                    .clientArguments("--allowedTools", "Write,Skill")
                    .run();

            assertThat(testEnvironment.getProject().resolve("News.java")).exists();
            assertThat(off.getModelMessages()).doesNotContain("Hookbeans harness:");
            assertThat(runHookbeans(testEnvironment, "harness", "statusline")).isEmpty();
        }
    }

    private static String runHookbeans(TestEnvironment testEnvironment, String... arguments) {
        TestEnvironment.Result result = testEnvironment.run(TestEnvironment.buildJavaJarCommand(JAR, arguments));
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
