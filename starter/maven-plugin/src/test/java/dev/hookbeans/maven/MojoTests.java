package dev.hookbeans.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MojoTests {

    @TempDir
    Path root;

    private Path project;

    @BeforeEach
    void writeProjectWithFindings() throws IOException {
        project = root.resolve("shop");
        writeFile(".claude/settings.json", "{\"model\": 1}");
        writeFile("pack/patterns/todo.md", """
                ---
                name: todo
                description: Finish the work
                glob: '**/*.txt'
                level: high
                event: after
                pattern: TODO
                ---
                Finish it.
                """);
        writeFile("notes.txt", "TODO\n");
    }

    static Stream<AbstractCheckMojo> createCheckMojos() {
        ScanMojo scan = new ScanMojo();
        scan.packs = List.of("pack");
        return Stream.of(new DoctorMojo(), scan);
    }

    @ParameterizedTest
    @MethodSource("createCheckMojos")
    void failsAfterWritingSarif(AbstractCheckMojo mojo) {
        configure(mojo).sarif = "target/report.sarif";

        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("1 error");

        assertThat(readSarifResults()
                        .at("/0/locations/0/physicalLocation/artifactLocation/uri")
                        .asString())
                .isEqualTo(mojo instanceof ScanMojo ? "notes.txt" : ".claude/settings.json");
    }

    @ParameterizedTest
    @MethodSource("createCheckMojos")
    void omitsFindingsInBaseline(AbstractCheckMojo mojo) throws Exception {
        configure(mojo).writeBaseline = "baseline.json";
        mojo.execute();
        mojo.writeBaseline = null;
        mojo.baseline = "baseline.json";
        mojo.sarif = "target/report.sarif";

        mojo.execute();

        assertThat(readSarifResults()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("createCheckMojos")
    void rejectsMissingPath(AbstractCheckMojo mojo) {
        configure(mojo).paths = List.of("~/missing");

        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoExecutionException.class)
                .hasMessageContaining(root.resolve("home/missing").toString());
    }

    @Test
    void scanRejectsUnknownLevel() {
        ScanMojo mojo = configure(new ScanMojo());
        mojo.failOn = "severe";

        assertThatThrownBy(mojo::execute).hasMessageContaining("hookbeans.failOn must be one of [critical, high");
    }

    @Test
    void installRejectsMissingJar() {
        InstallMojo mojo = configure(new InstallMojo());
        mojo.jar = "app.jar";

        assertThatThrownBy(mojo::execute).hasMessageContaining("Run `mvn package hookbeans:install`");
    }

    @Test
    void installRejectsJarWithoutStarter() throws IOException {
        new JarOutputStream(Files.newOutputStream(project.resolve("app.jar")), new Manifest()).close();
        InstallMojo mojo = configure(new InstallMojo());
        mojo.jar = "app.jar";

        assertThatThrownBy(mojo::execute).hasMessageContaining("is not an executable jar with");
    }

    private <T extends AbstractHookbeansMojo> T configure(T mojo) {
        mojo.environment = UserEnvironment.isolated(root.resolve("home"));
        mojo.workingDirectory = project;
        return mojo;
    }

    private JsonNode readSarifResults() {
        return JsonMapper.shared()
                .readTree(project.resolve("target/report.sarif"))
                .requiredAt("/runs/0/results");
    }

    private void writeFile(String path, String text) throws IOException {
        Files.createDirectories(project.resolve(path).getParent());
        Files.writeString(project.resolve(path), text);
    }
}
