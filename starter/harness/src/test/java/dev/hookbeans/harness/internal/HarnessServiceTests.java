package dev.hookbeans.harness.internal;

import static dev.hookbeans.harness.internal.HarnessFixtures.createBootPom;
import static dev.hookbeans.harness.internal.HarnessFixtures.runGit;
import static dev.hookbeans.harness.internal.HarnessFixtures.writeFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.document.Finding;
import dev.hookbeans.git.GitClient;
import dev.hookbeans.harness.autoconfigure.HarnessAutoConfiguration;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.project.ClaudeProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class HarnessServiceTests {

    @TempDir
    Path temporaryDirectory;

    private UserEnvironment environment;
    private HarnessService harness;
    private Path root;
    private Path library;

    @BeforeEach
    void setUp() {
        environment = UserEnvironment.isolated(temporaryDirectory.resolve("home"));
        harness = new HarnessService(environment);
        root = temporaryDirectory.resolve("shop");
        library = temporaryDirectory.resolve("library");
        writeFile(root.resolve("pom.xml"), createBootPom("4.2.0"));
        writeFile(root.resolve(HarnessSettings.FILE), "mirrors:\n  spring: ../library\n");
    }

    @Test
    void switchAppliesToSubdirectoriesAndWorktreesOnly() {
        HarnessFixtures.commitAll(root);
        runGit(root, "worktree", "add", "-q", "../feature");
        writeFile(root.resolve("vendor/.git/HEAD"), "");
        writeFile(temporaryDirectory.resolve("lookalike/.git"), "gitdir: " + root.resolve(".git/worktrees/feature"));

        switchHarness(root.resolve("src/main"), true);

        assertThat(Stream.of("shop", "shop/src", "feature", "shop/vendor", "lookalike")
                        .map(name -> new HarnessService(environment)
                                .openProject(temporaryDirectory.resolve(name))
                                .isOn()))
                .containsExactly(true, true, true, false, false);
        assertThat(harness.openProject(temporaryDirectory.resolve("feature/src"))
                        .getRoot())
                .isEqualTo(temporaryDirectory.resolve("feature"));
        assertThat(new GitClient(root).readOutput("status", "--porcelain", "--", ".claude"))
                .contains("");
    }

    @Test
    void preservesProjectSkillWithSameName() {
        Path custom = writeFile(root.resolve(".claude/skills/spring-batch/SKILL.md"), "Ours");

        assertThat(switchHarness(root, true)).isNotEmpty();
        assertThat(switchHarness(root, true)).isEmpty();
        switchHarness(root, false);

        assertThat(custom).hasContent("Ours");
        assertThat(root.resolve(".claude/skills").toFile().list()).containsExactly("spring-batch");
    }

    @Test
    void doesNotWriteThroughLinksOutsideProject() throws IOException {
        Path profile = writeFile(temporaryDirectory.resolve("elsewhere/profile"), "Mine\n");
        writeFile(root.resolve(LessonsFile.FILE), "Long. ".repeat(1_000));
        Files.createSymbolicLink(root.resolve("CLAUDE.md"), profile);
        Files.createSymbolicLink(root.resolve(".claude"), profile.getParent());

        assertThatThrownBy(() -> switchHarness(root, true)).hasMessageContaining("resolves outside the project");
        assertThat(profile.getParent().toFile().list()).containsExactly("profile");

        Files.delete(root.resolve(".claude"));
        Files.createSymbolicLink(root.resolve(".claude"), Files.createDirectory(root.resolve(".agents")));
        switchHarness(root, true);
        assertThat(root.resolve(".agents/skills/harness/SKILL.md")).exists();
        assertThat(profile).hasContent("Mine");
    }

    @Test
    void projectRepositoryRequiresExplicitFetchForApproval() {
        commitRelease("first", "v4.2.0");
        assertThat(getSourceCheckout().isApproved()).isFalse();
        getSourceCheckout().fetch();
        assertThat(getSourceCheckout().isApproved()).isTrue();

        writeFile(root.resolve(HarnessSettings.FILE), "");
        assertThat(getSourceCheckout().isApproved()).isTrue();

        Path team = root.resolve(".hookbeans/packs/team");
        writeFile(
                team.resolve("pack.yaml"),
                "name: spring\nlibrary: maven:org.springframework.boot\nreference:\n  repository: ../other\n");
        HarnessProject project = harness.openProject(root);
        Pack pack = project.getPacks().get(1);
        assertThat(project.findSourceCheckout(pack).orElseThrow().isApproved()).isFalse();
        HarnessProject custom = project.withPreferences(project.getPreferences().withPacks(List.of(team.toString())));
        assertThat(custom.findSourceCheckout(pack).orElseThrow().isApproved()).isTrue();
    }

    @Test
    void importsLongLessonsWhileEnabled() {
        writeFile(root.resolve(LessonsFile.FILE), "Short.");
        switchHarness(root, true);
        assertThat(root.resolve("CLAUDE.md")).doesNotExist();

        writeFile(root.resolve(LessonsFile.FILE), "Long. ".repeat(1_000));
        switchHarness(root, true);
        assertThat(root.resolve("CLAUDE.md")).hasContent("@.hookbeans/lessons.md");
        switchHarness(root, false);
        assertThat(root.resolve("CLAUDE.md")).doesNotExist();
    }

    @Test
    void concurrentFetchesCloneOnceAndPreviousTagRemainsAvailable() {
        commitRelease("first", "v4.1.0");
        commitRelease("second", "v4.2.0");
        switchHarness(root, true);

        IntStream.range(0, 4).parallel().forEach(_ -> getSourceCheckout().fetch());

        Path old = getSourceCheckout().findDirectory().orElseThrow();
        assertThat(old.resolve("file")).hasContent("second");
        assertThat(new GitClient(old).readOutput("rev-list", "--count", "HEAD")).contains("1\n");

        writeFile(root.resolve("pom.xml"), createBootPom("4.10.0"));
        getSourceCheckout().fetch();
        assertThat(getSourceCheckout().findDirectory()).contains(old);
        assertThat(harness.openProject(root).collectFindings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("could not be cloned", "v4.10.0"));

        commitRelease("third", "v4.10.0");
        getSourceCheckout().fetch();
        assertThat(getSourceCheckout().findDirectory().orElseThrow().resolve("file"))
                .hasContent("third");
        assertThat(harness.openProject(root).collectFindings()).isEmpty();
    }

    @Test
    void gitDoesNotRunConfiguredSignatureProgram() {
        Path markerFile = temporaryDirectory.resolve("ran");
        Path program = writeFile(temporaryDirectory.resolve("program"), "#!/bin/sh\ntouch '" + markerFile + "'\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        HarnessFixtures.commitAll(root);
        GitClient checkout = new GitClient(root);
        String signed = checkout.readOutput("cat-file", "commit", "HEAD")
                .orElseThrow()
                .replaceFirst("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n");
        String file = writeFile(temporaryDirectory.resolve("commit"), signed).toString();
        String id = checkout.readOutput("hash-object", "-w", "-t", "commit", file)
                .orElseThrow()
                .strip();
        runGit(root, "update-ref", "HEAD", id);
        runGit(root, "config", "log.showSignature", "true");
        runGit(root, "config", "gpg.program", program.toString());

        assertThat(checkout.readOutput("reflog", "--format=%H", "-n", "1", "HEAD"))
                .contains(id + "\n");
        assertThat(markerFile).doesNotExist();
    }

    @Test
    void doctorReportsInvalidConfigurationAndMissingHooks() {
        assertThat(findDoctorCodes()).isEmpty();
        writeFile(root.resolve(HarnessSettings.FILE), "reference: no thanks\ngate: strict\nsubagentModels: []\n");
        HarnessFixtures.writePattern(root.resolve(".hookbeans/packs/team"), "broken", "pattern: (");
        switchHarness(root, true);

        assertThat(findDoctorCodes())
                .containsExactlyInAnyOrder(
                        "harness-settings-invalid",
                        "harness-settings-invalid",
                        "harness-models-empty",
                        "pattern-invalid",
                        "harness-not-wired");
        assertThat(harness.openProject(root).getGateMode()).isEqualTo(GateMode.ADVISE);
        assertThat(harness.openProject(root).findSourceCheckout(Pack.getSpringPack()))
                .isEmpty();
    }

    @Test
    void autoConfiguresHooksUnlessDisabled() {
        ApplicationContextRunner runner = new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(HarnessAutoConfiguration.class))
                .withBean(UserEnvironment.class, () -> environment);

        runner.run(context -> assertThat(context).hasSingleBean(HookProvider.class));
        runner.withPropertyValues("hookbeans.harness.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(HookProvider.class));
    }

    private Stream<String> findDoctorCodes() {
        return new HarnessCheck()
                .check(ClaudeProject.of(root, environment)).stream().map(Finding::code);
    }

    private LibrarySourceCheckout getSourceCheckout() {
        return harness.openProject(root)
                .findSourceCheckout(Pack.getSpringPack())
                .orElseThrow();
    }

    private void commitRelease(String text, String tag) {
        writeFile(library.resolve("file"), text);
        HarnessFixtures.commitAll(library);
        runGit(library, "tag", tag);
    }

    private List<Path> switchHarness(Path projectDirectory, boolean on) {
        HarnessProject project = harness.openProject(projectDirectory);
        return project.withPreferences(project.getPreferences().withSwitch(on)).save();
    }
}
