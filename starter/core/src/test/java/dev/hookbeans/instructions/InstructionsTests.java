package dev.hookbeans.instructions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.instructions.InstructionFile.Kind;
import dev.hookbeans.instructions.InstructionFile.Trigger;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstructionsTests {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;
    private ClaudeProject project;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.in(root);
        project = ClaudeProject.of(
                testEnvironment.getProject(),
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current()));
    }

    @Test
    void listsFilesWithScopeTriggerAndSize() {
        testEnvironment.writeFile("home/.claude/CLAUDE.md", "user");
        testEnvironment.writeFile("project/CLAUDE.md", "See @a.md");
        testEnvironment.writeFile("project/a.md", "imported");
        testEnvironment.writeFile("project/.claude/rules/java.md", "---\npaths: src/**\n---\nrule");
        testEnvironment.writeFile("project/CLAUDE.local.md", "local");
        testEnvironment.writeFile("project/api/CLAUDE.md", "nested");

        Instructions instructions = project.instructions();

        assertThat(instructions.files().stream().flatMap(InstructionFile::flatten))
                .extracting(
                        InstructionFile::kind,
                        InstructionFile::scope,
                        InstructionFile::trigger,
                        InstructionFile::characterCount)
                .containsExactly(
                        tuple(Kind.CLAUDE_MD, SettingsScope.USER, Trigger.SESSION_START, 4),
                        tuple(Kind.CLAUDE_MD, SettingsScope.PROJECT, Trigger.SESSION_START, 9),
                        tuple(Kind.IMPORT, SettingsScope.PROJECT, Trigger.SESSION_START, 8),
                        tuple(Kind.RULE, SettingsScope.PROJECT, Trigger.MATCHING_FILE, 4),
                        tuple(Kind.CLAUDE_MD, SettingsScope.LOCAL, Trigger.SESSION_START, 5));
        assertThat(instructions.startupCharacterCount()).isEqualTo(26);
        assertThat(instructions.findNestedFiles())
                .extracting(InstructionFile::trigger)
                .containsExactly(Trigger.FILE_IN_DIRECTORY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            See @docs/absent.md.                    | import-unresolved      | does not exist
            @docs/two words.md                      | import-unresolved      | @docs/two\\ words.md
            @/docs/a.md                             | import-unresolved      | `@docs/a.md`
            @docs/schema.sql                        | import-unresolved      | does not exist
            @~/absent.md                            | import-unresolved      | does not exist
            @docs/style.mdc                         | import-skipped         | extension
            @docs/                                  | import-skipped         | directory
            @docs/cycle.md                          | import-cycle           | cycle
            @../outside.md                          | import-awaits-approval | outside the project
            Use @Transactional and @Value("x")      |                        |
            Add @types/node, @vue/runtime.js        |                        |
            Import from @/lib/utils.ts, ask @octocat |                       |
            Write `@docs/absent.md` or a@absent.md  |                        |
            @docs/a.md and @docs/a.md#usage         |                        |
            """)
    void reportsOnlyBrokenImports(String text, String expectedCode, String expectedText) {
        for (String file : new String[] {"docs/a.md", "docs/two words.md", "docs/style.mdc", "../outside.md"}) {
            testEnvironment.writeFile("project/" + file, "text");
        }
        testEnvironment.writeFile("project/docs/cycle.md", "@../CLAUDE.md");

        var findings = project.withUnsaved(project.root().resolve("CLAUDE.md"), text)
                .instructions()
                .findings();

        if (expectedCode == null) {
            assertThat(findings).isEmpty();
        } else {
            assertThat(findings).singleElement().returns(expectedCode, Finding::code);
            assertThat(findings.getFirst().message() + findings.getFirst().action())
                    .contains(expectedText);
        }
    }

    @Test
    void locatesImportInFileWithByteOrderMarkAndCrlf() {
        testEnvironment.writeFile("project/CLAUDE.md", "\uFEFF---\r\na: b\r\n---\r\nOne\r\ntwo @absent.md\r\n");

        assertThat(project.instructions().findings())
                .extracting(
                        finding -> finding.origin().line(),
                        finding -> finding.origin().column())
                .containsExactly(tuple(5, 5));
    }

    @Test
    void reloadsWhenMissingImportIsCreated() {
        testEnvironment.writeFile("project/CLAUDE.md", "@a.md");
        assertThat(project.instructions().startupCharacterCount()).isEqualTo(5);

        testEnvironment.writeFile("project/a.md", "abc");
        project.invalidate();

        assertThat(project.instructions().startupCharacterCount()).isEqualTo(8);
    }
}
