package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LinkIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");

    @Test
    void launcherOutputIsSameWithoutStateDirectory(@TempDir Path directory) {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory.resolve("René's café"))) {
            testEnvironment.writeFile("project/.claude/settings.json", "{\"model\": 5}");
            Path other = testEnvironment.writeFile("taken/hookbeans", "someone else's");
            List<String> doctor = List.of(
                    testEnvironment.getHome().resolve(".local/bin/hookbeans").toString(), "doctor", ".");

            assertThat(testEnvironment
                            .run(TestEnvironment.buildJavaJarCommand(
                                    JAR, "link", other.getParent().toString()))
                            .exitCode())
                    .isEqualTo(2);
            assertThat(other).hasContent("someone else's");
            assertThat(testEnvironment
                            .run(TestEnvironment.buildJavaJarCommand(JAR, "link"))
                            .out())
                    .contains("to your PATH");

            TestEnvironment.Result cachedRun = testEnvironment.run(doctor);
            OwnerOnlyFiles.delete(testEnvironment.getStateDirectory());
            assertThat(cachedRun).isEqualTo(testEnvironment.run(doctor));
            assertThat(cachedRun.exitCode()).isEqualTo(1);
            assertThat(cachedRun.out()).contains("model");
        }
    }
}
