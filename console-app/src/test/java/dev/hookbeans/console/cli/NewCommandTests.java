package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewCommandTests {

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "maven, java, pom.xml, src/main/java/org/acme/ReleasePolicy.java",
        "maven, kotlin, pom.xml, src/main/kotlin/org/acme/ReleasePolicy.kt",
        "gradle, java, build.gradle.kts, src/main/java/org/acme/ReleasePolicy.java",
        "gradle, kotlin, build.gradle.kts, src/main/kotlin/org/acme/ReleasePolicy.kt"
    })
    void generatesBuildAndSources(String build, String language, String buildFile, String source) {
        CliResult result = runNew("app", "--build=" + build, "--language=" + language, "--package=org.acme");

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(root.resolve("app").resolve(buildFile)).content().contains("hookbeans-bom", "hookbeans-guards");
        assertThat(root.resolve("app").resolve(source)).content().startsWith("package org.acme");
    }

    @ParameterizedTest
    @CsvSource({"team-hooks, team-hooks", "<My> \"hooks\" $x, My-hooks-x", "---, hooks"})
    void derivesValidNameFromDirectory(String directory, String expectedName) {
        runNew(directory);

        assertThat(root.resolve(directory).resolve("pom.xml")).content().contains("<artifactId>" + expectedName + "<");
    }

    @Test
    void acceptsEmptyGitRepository() throws IOException {
        Files.createDirectories(root.resolve("app/.git"));

        assertThat(runNew("app").exitCode()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"app, is not empty", "app/pom.xml, is not a directory", "app/pom.xml/child, Cannot write"})
    void overwritesNothing(String target, String expectedError) throws IOException {
        Path existing =
                Files.writeString(Files.createDirectory(root.resolve("app")).resolve("pom.xml"), "mine");

        CliResult result = runNew(target);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(expectedError);
        assertThat(existing).hasContent("mine");
        assertThat(root.resolve("app").toFile().list()).containsExactly("pom.xml");
    }

    @ParameterizedTest
    @CsvSource({"--build=ant, --build", "--language=scala, --language", "--package=a.class, --package must be"})
    void rejectsInvalidOption(String option, String expectedError) {
        CliResult result = runNew("app", option);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(expectedError);
        assertThat(root.resolve("app")).doesNotExist();
    }

    private CliResult runNew(String directory, String... options) {
        return CliResult.runCommand(
                UserEnvironment.isolated(root.resolve("home")),
                Stream.concat(Stream.of("new", root.resolve(directory)), Stream.of(options))
                        .toArray());
    }
}
