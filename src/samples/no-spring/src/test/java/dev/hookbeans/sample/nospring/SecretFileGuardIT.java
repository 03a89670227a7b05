package dev.hookbeans.sample.nospring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretFileGuardIT {

    @Test
    void jarMatchesTesterOutputAndContainsNoSpring(@TempDir Path directory) throws IOException {
        Path jar = RepositoryFiles.resolveFile("src/samples/no-spring/target/no-spring.jar");
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory);
                HookTester hooks = HookTester.of(SecretFileGuard.HOOK);
                JarFile contents = new JarFile(jar.toFile())) {
            HookRequest read = hooks.preToolUse().read(".env");

            TestEnvironment.Result run = testEnvironment.run(TestEnvironment.buildJavaJarCommand(jar), read.json());

            assertThat(run.out()).contains("deny").isEqualTo(read.runOneShot().stdout());
            assertThat(run.exitCode()).isZero();
            assertThat(contents.stream()).noneMatch(entry -> entry.getName().startsWith("org/springframework/"));
        }
    }
}
