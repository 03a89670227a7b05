package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.component.Subagent;
import dev.hookbeans.doctor.internal.BuiltInChecks;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

class DoctorTests {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;
    private Doctor doctor;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.in(root);
        doctor = Doctor.of(DoctorTestCase.createEnvironment(testEnvironment));
    }

    static Stream<Arguments> cases() throws IOException {
        List<String> rows = Files.readAllLines(RepositoryFiles.resolveFile("src/rig/cases/cases.tsv"));
        assertThat(rows).hasSize(37);
        return rows.stream().skip(1).map(row -> row.split("\t", -1)).map(row -> Arguments.of(row[0], row[1], row[2]));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void reportsExpectedVerdictForCase(String name, String kind, String verdict) throws IOException {
        Path source = RepositoryFiles.resolveFile("src/rig/cases/" + name);
        Path copy = kind.equals("plugin") ? root.resolve(name) : root;
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = copy.resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        Examination found = doctor.withOverlay(root.resolve("overlay.json"))
                .examine(kind.equals("plugin") ? copy : testEnvironment.getProject());
        assertThat(found.results())
                .singleElement()
                .returns(kind, result -> result.target().kind().label());
        assertThat(found.hasFailures(false) ? "error" : found.hasFailures(true) ? "warning" : "ok")
                .as("%s", found.findings())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.doctor.DoctorTestCase#all")
    void reportsExpectedFindingsAndFixes(DoctorTestCase scenario) {
        Examination found = doctor.examine(scenario.write(testEnvironment, "sample"));
        assertThat(found.findings())
                .as("%s: %s", scenario, found.findings())
                .map(Finding::code)
                .containsExactlyInAnyOrderElementsOf(scenario.codes());
        String text = found.findings().stream()
                .map(finding -> finding.message() + " " + finding.action())
                .toList()
                .toString();
        assertThat(scenario.listExpectedTexts())
                .allSatisfy(expected -> assertThat(text).contains(expected));
        if (scenario.cured()) {
            Examination left = doctor.fix(found, plan -> {}, refusal -> {});
            assertThat(left.hasFailures(true))
                    .as("%s: %s", scenario, left.findings())
                    .isFalse();
        } else {
            assertThat(found.findings())
                    .as("%s", scenario)
                    .allMatch(finding -> finding.fix().isEmpty());
        }
    }

    @Test
    void frontmatterFixPreservesTextAndOtherFields() {
        Path folder = DoctorTestCase.all().get(0).write(testEnvironment, "sample");
        doctor.fix(doctor.examine(folder), plan -> {}, refusal -> {});
        Subagent agent = Plugin.load(folder).components().agent("sample:a").orElseThrow();
        assertThat(agent.tools()).contains(List.of("Read"));
        assertThat(agent.description())
                .contains(
                        "Use this: for reviews. <example>\nuser: \"Look at it\"\n\nassistant: \"I will\"\n</example>");
    }

    @Test
    void classifiesDirectoryOfRepositories() throws IOException {
        testEnvironment.writeFile("all/team/app/.claude/settings.json", "{}");
        testEnvironment.writeFile("all/team/bare/.git/HEAD", "");
        testEnvironment.writeFile("all/team/bare/docs/commands/build.md", "");
        testEnvironment.writeFile("all/tools/.git/HEAD", "");
        testEnvironment.writeFile("all/tools/plugins/one/.claude-plugin/plugin.json", "{}");
        testEnvironment.writeFile("all/tools/node_modules/dep/.claude-plugin/plugin.json", "{}");
        Files.createSymbolicLink(root.resolve("all/team/loop"), root.resolve("all"));
        List<Integer> progress = new ArrayList<>();
        assertThat(doctor.examine(List.of(root.resolve("all")), (count, total) -> progress.add(count))
                        .results())
                .map(result -> result.target().kind().label() + " "
                        + result.target().path().getFileName())
                .containsExactly("project app", "project bare", "plugin one");
        assertThat(progress).containsExactly(1, 2, 3);
        assertThatThrownBy(() -> doctor.examine(root.resolve("absent"))).hasMessageEndingWith("does not exist.");
    }

    @Test
    void findsRepositoriesAndPluginsBesideClaudeDirectory() {
        for (String top : List.of("all", "home")) {
            testEnvironment.writeFile(top + "/.claude/settings.local.json", "{}");
            testEnvironment.writeFile(top + "/app/.git/HEAD", "");
            testEnvironment.writeFile(top + "/app/.claude/settings.json", "{}");
            testEnvironment.writeFile(top + "/app/plugins/one/.claude-plugin/plugin.json", "{}");
            testEnvironment.writeFile(top + "/app/submodule/.git", "");
        }
        assertThat(doctor.examine(root.resolve("all")).results())
                .map(result -> result.target().kind().label() + " "
                        + result.target().path().getFileName())
                .containsExactly("project all", "project app", "plugin one");
        assertThat(doctor.examine(root.resolve("home")).results()).hasSize(1);
    }

    @Test
    void reportsSettingsNotInheritedBySubdirectory() {
        testEnvironment.writeFile("project/.git/HEAD", "");
        testEnvironment.writeFile("project/.claude/settings.json", "{}");
        Path module = testEnvironment.writeFile("project/module/pom.xml", "").getParent();
        assertThat(doctor.examine(module).findings())
                .map(Finding::code)
                .containsExactly("project-settings-not-inherited");
    }

    @Test
    void reportsStaleCopyAndMissingDependency() {
        String manifest =
                "{\"name\": \"tea\", \"version\": \"1\", \"description\": \"d\", \"author\": {\"name\": \"a\"}, \"dependencies\": [\"pot\"]}";
        testEnvironment.writeFile("tea/.claude-plugin/plugin.json", manifest);
        testEnvironment.writeFile("cache/.claude-plugin/plugin.json", manifest);
        testEnvironment.writeFile("home/.claude/settings.json", "{\"enabledPlugins\": {\"tea@shop\": true}}");
        testEnvironment.writeFile(
                "home/.claude/plugins/installed_plugins.json",
                JsonMapper.shared()
                        .writeValueAsString(Map.of(
                                "plugins",
                                Map.of(
                                        "tea@shop",
                                        List.of(Map.of(
                                                "version",
                                                "1",
                                                "installPath",
                                                root.resolve("cache").toString()))))));
        assertThat(doctor.examine(root.resolve("tea")).findings()).isEmpty();
        testEnvironment.writeFile("tea/README.md", "Newer.");
        assertThat(doctor.examine(root.resolve("tea")).findings())
                .map(Finding::code)
                .containsExactly("install-stale");
        assertThat(doctor.examine(testEnvironment.getProject()).findings())
                .map(Finding::code)
                .containsExactly("install-dependency-missing");
    }

    @Test
    void runsRemainingChecksAfterCustomCheckThrows() {
        ProjectCheck broken = project -> {
            throw new IllegalStateException("no database");
        };
        ProjectCheck own =
                project -> List.of(new Finding("own", Severity.WARNING, Origin.of(project.root()), "m", "a"));
        assertThat(doctor.withProjectChecks(List.of(broken, own))
                        .examine(testEnvironment.getProject())
                        .findings())
                .map(Finding::code)
                .containsExactly("check-failed", "own");
    }

    @Test
    void executesNothingAndFixesNoExternalOrManagedFile() {
        Path outside = testEnvironment.writeFile("outside.sh", "#!/bin/sh\n");
        Path policy = testEnvironment.writeFile("managed/managed-settings.json", "{\"model\": \"opus\",}");
        testEnvironment.writeFile("project/.claude/settings.json", """
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch %s; %s"}]}]}}""".formatted(root.resolve("ran"), outside));
        Examination left = doctor.fix(doctor.examine(testEnvironment.getProject()), plan -> {}, refusal -> {});
        assertThat(left.findings()).map(Finding::code).contains("script-not-executable");
        assertThat(Files.isExecutable(outside)).isFalse();
        assertThat(policy).content().endsWith(",}");
        assertThat(root.resolve("ran")).doesNotExist();
    }

    @Test
    void fixContinuesAfterReadOnlyFile() {
        Path locked = testEnvironment.writeFile("project/.claude/settings.json", "{\"model\": \"opus\",}");
        Path open = testEnvironment.writeFile("project/.claude/settings.local.json", "{\"model\": \"opus\",}");
        locked.toFile().setReadOnly();
        List<DocumentException> refusals = new ArrayList<>();
        doctor.fix(doctor.examine(testEnvironment.getProject()), plan -> {}, refusals::add);
        assertThat(refusals)
                .singleElement()
                .returns(locked, refusal -> refusal.origin().file());
        assertThat(open).hasContent("{\"model\": \"opus\"}");
    }

    /** Run with {@code -Dhookbeans.rewrite-docs} to bring the page up to date. */
    @Test
    void reportsDelistedPluginAndUnloadedDependencies() {
        InstalledPluginFixture.write(testEnvironment);

        assertThat(doctor.examine(testEnvironment.getProject()).findings())
                .map(Finding::code)
                .containsExactly("install-dependency-missing", "install-dependency-missing", "install-delisted");
    }

    @Test
    void twoLinksToOneSkillAreNoConflict() throws IOException {
        Path skill =
                testEnvironment.writeFile("project/.claude/skills/audit/SKILL.md", "---\ndescription: d\n---\nText.");
        Path userSkills = Files.createDirectories(testEnvironment.getHome().resolve(".claude/skills"));
        Files.createSymbolicLink(userSkills.resolve("audit"), skill.getParent());

        assertThat(doctor.examine(testEnvironment.getProject()).findings()).isEmpty();
    }

    @Test
    void reportsLocalSettingsUntilGitIgnoresThem() {
        testEnvironment.run(
                List.of("git", "init", "--quiet", testEnvironment.getProject().toString()));
        testEnvironment.writeFile("project/.claude/settings.local.json", "{}");
        assertThat(doctor.examine(testEnvironment.getProject()).findings())
                .map(Finding::code)
                .containsExactly("project-local-settings-exposed");

        testEnvironment.writeFile("project/.gitignore", ".claude/settings.local.json");

        assertThat(doctor.examine(testEnvironment.getProject()).findings()).isEmpty();
    }

    @Test
    void documentedCheckListIsCurrent() throws IOException {
        StringBuilder list = new StringBuilder("## Checks\n");
        BuiltInChecks.groupFindingTypes().forEach((heading, faults) -> {
            list.append("\n### " + heading + "\n\n| Code | Severity | Finds |\n| --- | --- | --- |\n");
            faults.forEach(fault -> list.append("| `%s` | %s | %s |\n"
                    .formatted(fault.code(), fault.severity().name().toLowerCase(Locale.ROOT), fault.summary())));
        });
        Path page = RepositoryFiles.resolveFile("src/docs/doctor.md");
        String text = Files.readString(page);
        if (System.getProperty("hookbeans.rewrite-docs") != null) {
            Files.writeString(page, text.substring(0, text.indexOf("## Checks\n")) + list);
        }
        assertThat(page).content(StandardCharsets.UTF_8).endsWith(list.toString());
        assertThat(Doctor.listFindingTypes()).map(FindingType::code).doesNotHaveDuplicates();
    }
}
