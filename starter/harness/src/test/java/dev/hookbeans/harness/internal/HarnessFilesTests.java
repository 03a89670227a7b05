package dev.hookbeans.harness.internal;

import static dev.hookbeans.harness.internal.HarnessFixtures.createBootPom;
import static dev.hookbeans.harness.internal.HarnessFixtures.runGit;
import static dev.hookbeans.harness.internal.HarnessFixtures.writeFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.testsupport.ReleasedState;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What switching the harness does to the files of a project. */
class HarnessFilesTests {

    @TempDir
    Path directory;

    private UserEnvironment environment;
    private Path root;
    private Path skill;

    @BeforeEach
    void createProject() {
        Path home = directory.resolve("home");
        environment = new UserEnvironment(
                Map.of(
                        "HOME",
                        home.toString(),
                        "XDG_STATE_HOME",
                        home.resolve("state").toString()),
                UserEnvironment.OperatingSystem.LINUX);
        root = directory.resolve("project");
        skill = root.resolve(".claude/skills/spring-batch");
        writeFile(root.resolve("pom.xml"), createBootPom("4.2.0"));
        writeFile(root.resolve(LessonsFile.FILE), "Long. ".repeat(1_000));
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "No final newline", "\uFEFFOne\r\nTwo", "One\n\n", "@.hookbeans/lessons.md\nMine\n"})
    void onAndOffRestoresEveryByte(String memoryFile) throws IOException {
        if (memoryFile != null) {
            writeFile(root.resolve("CLAUDE.md"), memoryFile);
        }
        Map<Path, String> expected = readTree(root);

        switchHarness(root, true);
        switchHarness(root, true);
        assertThat(new LessonsFile(root).isImported()).isTrue();
        switchHarness(root, false);

        assertThat(readTree(root)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {".claude", ".claude/skills", ".claude/skills/spring-batch"})
    void keepsEmptyDirectoryOfUser(String path) throws IOException {
        Files.createDirectories(root.resolve(path));
        Map<Path, String> expected = readTree(root);

        switchHarness(root, true);
        switchHarness(root, false);

        assertThat(readTree(root)).isEqualTo(expected);
    }

    @Test
    void changingGateWhileOffWritesNothing() throws IOException {
        writeFile(root.resolve("CLAUDE.md"), "@.hookbeans/lessons.md\n");
        Map<Path, String> expected = readTree(root);

        HarnessProject project = openProject(root);
        project.withPreferences(project.getPreferences().withGate(GateMode.ENFORCE))
                .save();

        assertThat(readTree(root)).isEqualTo(expected);
    }

    @Test
    void keepsTextWrittenAfterImport() throws IOException {
        switchHarness(root, true);
        Path memoryFile = writeFile(root.resolve("CLAUDE.md"), Files.readString(root.resolve("CLAUDE.md")) + "Mine\n");

        switchHarness(root, false);

        assertThat(memoryFile).content().isEqualTo("Mine\n");
    }

    @Test
    void keepsAndReportsEditedSkill() {
        switchHarness(root, true);
        Path edited = writeFile(skill.resolve("SKILL.md"), "Mine");

        switchHarness(root, true);
        assertThat(openProject(root).findEditedSkillFiles()).containsExactly(edited);
        switchHarness(root, false);
        switchHarness(root, true);

        assertThat(edited).hasContent("Mine");
        assertThat(skill.toFile().list()).containsExactly("SKILL.md");
    }

    @Test
    void keepsAddedFileAndReinstallsBesideIt() {
        switchHarness(root, true);
        Path notes = writeFile(skill.resolve("notes.md"), "Mine");

        switchHarness(root, false);
        assertThat(skill.toFile().list()).containsExactly("notes.md");
        switchHarness(root, true);

        assertThat(skill.resolve("SKILL.md")).exists();
        assertThat(notes).hasContent("Mine");
    }

    @Test
    void updatesUneditedCopyWhenPackChanges() {
        Path source = writeFile(root.resolve(".hookbeans/packs/team/skills/ours/SKILL.md"), "One");
        switchHarness(root, true);
        writeFile(source, "Two");

        assertThat(openProject(root).refreshSkills()).isTrue();

        assertThat(root.resolve(".claude/skills/ours/SKILL.md")).hasContent("Two");
    }

    @Test
    void rejectedSwitchLeavesHarnessOff() throws IOException {
        Path outside = Files.createDirectory(directory.resolve("outside"));
        Files.createSymbolicLink(Files.createDirectory(root.resolve(".claude")).resolve("skills"), outside);

        assertThatThrownBy(() -> switchHarness(root, true)).hasMessageContaining("resolves outside the project");

        assertThat(openProject(root).isOn()).isFalse();
        switchHarness(root, false);
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void movedProjectIsReportedAndCanBeRestored() throws IOException {
        Map<Path, String> expected = readTree(root);
        switchHarness(root, true);
        Path moved = Files.move(root, directory.resolve("moved"));

        assertThat(openProject(moved).collectFindings()).map(Finding::code).contains("harness-skills-orphaned");
        switchHarness(moved, false);

        assertThat(readTree(moved)).isEqualTo(expected);
    }

    @Test
    void switchingOffCleansEveryWorktree() {
        HarnessFixtures.commitAll(root);
        runGit(root, "worktree", "add", "-q", "../feature");
        switchHarness(root, true);
        assertThat(openProject(directory.resolve("feature")).refreshSkills()).isTrue();

        switchHarness(root, false);

        assertThat(directory.resolve("feature/.claude")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void switchesOffProjectOfRelease(boolean refreshedFirst) throws IOException {
        ReleasedState.extractTo(directory);
        writeFile(skill.resolve("SKILL.md"), "Mine");
        assertThat(openProject(root).isOn()).isTrue();
        if (refreshedFirst) {
            assertThat(openProject(root).refreshSkills()).isTrue();
        }

        switchHarness(root, false);

        assertThat(root.resolve(".claude/skills").toFile().list()).containsExactly("spring-batch");
        assertThat(skill.resolve("SKILL.md")).hasContent("Mine");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void removesImportOnlyIfReleaseAddedIt(boolean addedByRelease) throws IOException {
        Path memoryFile =
                writeFile(root.resolve("CLAUDE.md"), addedByRelease ? "Mine" : "Mine\n@.hookbeans/lessons.md\n");
        Map<Path, String> expected = readTree(root);
        String manifest = "# Written by the Hookbeans harness, which replaces and removes this folder.\n*\n";
        EditPlan.write(skill.resolve(".gitignore"), manifest.getBytes(StandardCharsets.UTF_8), false)
                .and(TextFile.read(memoryFile).replace("Mine\n@.hookbeans/lessons.md\n"))
                .apply(environment);

        switchHarness(root, false);

        assertThat(readTree(root)).isEqualTo(expected);
    }

    private HarnessProject openProject(Path projectRoot) {
        return new HarnessService(environment).openProject(projectRoot);
    }

    private void switchHarness(Path projectRoot, boolean on) {
        HarnessProject project = openProject(projectRoot);
        project.withPreferences(project.getPreferences().withSwitch(on)).save();
    }

    private static Map<Path, String> readTree(Path treeRoot) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(treeRoot)) {
            for (Path entry : tree.toList()) {
                contents.put(treeRoot.relativize(entry), Files.isDirectory(entry) ? "" : Files.readString(entry));
            }
        }
        return contents;
    }
}
