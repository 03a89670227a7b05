package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallationSelectorTests {

    @TempDir
    Path root;

    private UserEnvironment environment;
    private int buildCount;

    @BeforeEach
    void createEnvironment() {
        environment = UserEnvironment.isolated(root.resolve("home"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            a/target/demo-1.jar,                     b/target/demo-1.jar,                     com.example
            a/build/libs/demo-1.jar,                 b/build/libs/demo-1.jar,                 com.example
            a/target/demo-1.jar,                     a/target/demo-1.jar,                     org.other
            a/demo.jar,                              b/demo.jar,                              com.example
            a/target/demo-1.jar,                     cache/team/demo/1/hookbeans/demo.jar,    com.example
            cache/team/demo/1/hookbeans/demo.jar,    cache/other/demo/1/hookbeans/demo.jar,   com.example
            plugins/a/hookbeans/demo.jar,            plugins/b/hookbeans/demo.jar,            com.example
            """)
    void rejectsDifferentApplicationUnderTakenName(String first, String second, String groupId) throws Exception {
        HookInstallation application = register("demo", build(first, "com.example"));
        String digest = application.readBuildStatus().orElseThrow().digest();
        Path other = build(second, groupId);

        assertThatIllegalStateException()
                .isThrownBy(() -> register("demo", other))
                .withMessageContainingAll(root.resolve(first).toString(), "--name", "--replace");
        assertThat(application.readBuildStatus().orElseThrow().digest()).isEqualTo(digest);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            a/target/demo-1.jar,                  a/target/demo-2.jar
            a/demo-1.jar,                         a/demo-2.jar
            cache/team/demo/1/hookbeans/demo.jar, cache/team/demo/2/hookbeans/demo.jar
            """)
    void newVersionKeepsItsName(String first, String second) throws Exception {
        HookInstallation application = register("custom", build(first, "com.example"));

        assertThat(createSelector(build(second, "com.example")).selectExisting())
                .isEqualTo(application);
    }

    @Test
    void cleanedProjectKeepsItsName() throws Exception {
        HookInstallation application = register("demo", build("a/target/demo-1.jar", "com.example"));
        OwnerOnlyFiles.delete(root.resolve("a/target"));

        assertThat(createSelector(build("b/target/demo-1.jar", "com.example")).mayRegisterAs(application))
                .isFalse();
    }

    @Test
    void renamedProjectKeepsItsName() throws Exception {
        HookInstallation application = register("demo", build("a/target/demo-1.jar", "com.example"));
        Files.move(root.resolve("a"), root.resolve("c"));

        assertThat(createSelector(build("b/target/demo-1.jar", "com.example")).mayRegisterAs(application))
                .isFalse();
        assertThat(createSelector(build("c/target/demo-1.jar", "com.example")).mayRegisterAs(application))
                .isTrue();
    }

    @Test
    void listsCandidatesForJarWithSeveralNames() throws Exception {
        Path jar = build("a/target/demo-1.jar", "com.example");
        register("demo", jar);
        register("shop", jar);

        assertThatIllegalStateException()
                .isThrownBy(createSelector(jar)::selectExisting)
                .withMessageContainingAll("--name demo", "--name shop");
    }

    @Test
    void listsCandidatesForJarThatWasNotInstalled() throws Exception {
        register("shop", build("a/target/demo-1.jar", "com.example"));

        assertThatIllegalStateException()
                .isThrownBy(createSelector(build("b/target/demo-1.jar", "com.example"))::selectExisting)
                .withMessageContaining("--name shop");
    }

    private Path build(String path, String groupId) throws Exception {
        Path jar = StubJar.write(root.resolve(path), groupId, "", "build " + buildCount++);
        if (path.contains("/hookbeans/")) {
            Files.writeString(jar.resolveSibling("setup"), "");
        }
        return jar;
    }

    private HookInstallation register(String name, Path jar) {
        HookInstallation application = new HookInstallation(name, environment);
        new ApplicationInstaller(application).register(StubJar.describe(name, jar));
        return application;
    }

    private InstallationSelector createSelector(Path jar) {
        return new InstallationSelector(jar, "com.example.DemoApplication", environment);
    }
}
