package dev.hookbeans.instructions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the files that the loader lists with those that the real Claude Code sends to the model. */
class InstructionsClientIT {

    private static final Pattern MARKER = Pattern.compile("MARKER\\d+");

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;
    private int fileCount;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.offline(root);
    }

    @AfterEach
    void tearDown() {
        testEnvironment.close();
    }

    @Test
    void scopesAndImportsMatchClaudeCode() {
        StringBuilder text = new StringBuilder();
        for (String form : List.of(
                "@%s",
                "@./%s",
                "see @%s.",
                "(see @%s)",
                "(@%s)",
                "`@%s`",
                "`see @%s `",
                "```\n@%s\n```",
                "    @%s",
                "<!-- @%s -->",
                "<!-- c --> @%s",
                "**@%s**",
                "[@%s](x)",
                "- @%s",
                "- `see @%s `",
                "@%s#usage",
                "# @%s",
                "> @%s",
                "a@%s",
                "@%s's",
                "@\"%s\"",
                "<foo>\n@%s\n</foo>")) {
            String path = "docs/" + fileCount + ".md";
            writeMarkedFile("project/" + path, "");
            text.append("Text\n\n").append(form.formatted(path)).append("\n\n");
        }
        Stream.concat(ImportReference.TEXT_EXTENSIONS.stream(), Stream.of("mdc", "mdx", "png", "groovy", "jsonc"))
                .forEach(extension -> {
                    writeMarkedFile("project/types/a." + extension, "");
                    text.append("@types/a.").append(extension).append('\n');
                });
        for (int depth = 1; depth <= 6; depth++) {
            writeMarkedFile("project/depth" + depth + ".md", "@depth" + (depth + 1) + ".md @CLAUDE.md");
        }
        writeMarkedFile("project/CLAUDE.md", text + "@depth1.md @a\\ b.md @c d.md @../outside.md @Makefile");
        writeMarkedFile("home/.claude/CLAUDE.md", "@~/personal.md");
        writeMarkedFile("project/.claude/rules/all.md", "@../../rule-import.md");
        testEnvironment.writeFile(
                "project/.claude/rules/java.md", "---\npaths: src/**\n---\nMARKER9999 @../../eager.md");
        testEnvironment.writeFile("project/.claude/settings.json", "{\"claudeMdExcludes\": [\"**/excluded.md\"]}");
        Stream.of(
                        "a b.md",
                        "c d.md",
                        "../outside.md",
                        "Makefile",
                        "rule-import.md",
                        "eager.md",
                        "AGENTS.md",
                        "CLAUDE.local.md",
                        ".claude/CLAUDE.md",
                        ".claude/CLAUDE.local.md",
                        "../CLAUDE.md",
                        "api/CLAUDE.md",
                        ".claude/rules/excluded.md",
                        ".claude/rules/cursor.mdc",
                        "../home/personal.md",
                        "../home/.claude/rules/user.md")
                .forEach(path -> writeMarkedFile("project/" + path, ""));

        assertThat(listLoadedMarkers()).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(listSentMarkers());
    }

    @Test
    void agentsFileLoadsWithoutProjectClaudeFile() {
        Stream.of("project/AGENTS.md", "project/.claude/AGENTS.md", "AGENTS.md", "home/.claude/CLAUDE.md")
                .forEach(path -> writeMarkedFile(path, ""));
        writeMarkedFile("home/.claude/AGENTS.md", "");

        assertThat(listLoadedMarkers()).hasSize(4).containsExactlyInAnyOrderElementsOf(listSentMarkers());
    }

    @Test
    void memoryIsTruncatedAsReported() {
        String projectName = testEnvironment.getProject().toString().replaceAll("[^A-Za-z0-9]", "-");
        testEnvironment.writeFile(
                "home/.claude/projects/" + projectName + "/memory/MEMORY.md",
                "line\n".repeat(199) + "MARKER1\nline\nMARKER2");

        assertThat(listSentMarkers()).containsExactly("MARKER1");
        assertThat(loadInstructions().findings()).map(Finding::code).containsExactly("instructions-truncated");
    }

    private void writeMarkedFile(String path, String text) {
        testEnvironment.writeFile(Path.of(path).normalize().toString(), "MARKER" + fileCount++ + "\n\n" + text);
    }

    private Instructions loadInstructions() {
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        return ClaudeProject.of(testEnvironment.getProject(), environment).instructions();
    }

    private List<String> listLoadedMarkers() {
        return loadInstructions().files().stream()
                .flatMap(InstructionFile::flatten)
                .filter(file -> file.trigger() == InstructionFile.Trigger.SESSION_START)
                .flatMap(file -> MARKER.matcher(file.file().text()).results().map(MatchResult::group))
                .toList();
    }

    private List<String> listSentMarkers() {
        String messages = new ClaudeSession(testEnvironment).run().getModelMessages();
        return MARKER.matcher(messages)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
