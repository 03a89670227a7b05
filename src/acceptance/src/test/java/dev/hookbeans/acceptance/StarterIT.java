package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an application gets by depending on the starter and nothing else, as the guard sample does. */
class StarterIT {

    @Test
    void hasNoWebTemplateSecurityParserOrMonitoringDependency() throws IOException {
        try (JarFile jar = new JarFile(InstalledApp.GUARD_JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".jar")))
                    .anyMatch(name -> name.contains("hookbeans-spring-boot-starter"))
                    .noneMatch(Pattern.compile(
                                    "web|servlet|tomcat|jetty|netty|undertow|thymeleaf|security|tree-sitter|harness"
                                            + "|actuator|health|micrometer-core|junit")
                            .asPredicate());
        }
    }

    @Test
    void installFailsWithoutHooks(@TempDir Path directory) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.GUARD_JAR);
            try (FileSystem jar = FileSystems.newFileSystem(app.jar())) {
                Files.delete(jar.getPath("BOOT-INF/classes/dev/hookbeans/sample/guard/ShellPolicy.class"));
                Files.writeString(
                        jar.getPath("BOOT-INF/classes/application.properties"), "hookbeans.guards.enabled=false");
            }

            TestEnvironment.Result result = testEnvironment.run(app.buildCommand("install"));

            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.err()).contains("has no hooks", "@ClaudeHooks", "GuardApplication");
            assertThat(testEnvironment.getProject()).isEmptyDirectory();
        }
    }

    @Test
    void printsVersions(@TempDir Path directory) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            assertThat(InstalledApp.copyJar(testEnvironment, InstalledApp.GUARD_JAR)
                            .runHooksCommand("--version"))
                    .matches("guard (\\d\\S+)\nHookbeans \\1\n");
        }
    }
}
