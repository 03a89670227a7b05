package dev.hookbeans.harness.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.git.GitClient;
import dev.hookbeans.harness.internal.library.LibraryVersionResolver;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Files, packs and checkouts for tests. */
public final class HarnessFixtures {

    private HarnessFixtures() {}

    public static Path writeFile(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a feedback pattern with {@code header} as additional frontmatter. */
    public static Path writePattern(Path pack, String name, String header) {
        return writeFile(
                pack.resolve("patterns/" + name + ".md"),
                "---\nname: " + name + "\nevent: after\n" + header.strip() + "\n---\nGuidance for " + name + ".\n");
    }

    public static String createBootPom(String version) {
        return """
                <project>
                  <parent>
                    <groupId>org.springframework.boot</groupId>
                    <artifactId>spring-boot-starter-parent</artifactId>
                    <version>%s</version>
                  </parent>
                  <artifactId>shop</artifactId>
                </project>
                """.formatted(version);
    }

    public static PatternScanner createScanner(Path home) {
        return new PatternScanner(new LibraryVersionResolver(UserEnvironment.isolated(home)));
    }

    public static void runGit(Path directory, String... arguments) {
        ProcessRunner runner = ProcessRunner.of(directory, UserEnvironment.system());
        for (String role : List.of("AUTHOR", "COMMITTER")) {
            runner = runner.withVariable("GIT_" + role + "_NAME", "Test")
                    .withVariable("GIT_" + role + "_EMAIL", "test@example.com");
        }
        ProcessResult result = new GitClient(runner).run(Duration.ofMinutes(2), arguments);
        assertThat(result.isSuccess()).as(result.output()).isTrue();
    }

    public static void commitAll(Path directory) {
        runGit(directory, "init", "-q");
        runGit(directory, "add", "-A");
        runGit(directory, "commit", "-q", "-m", "Save");
    }
}
