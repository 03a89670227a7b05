package dev.hookbeans.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComponentRegistryTests {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.in(root);
        testEnvironment.writeFile("project/.git/HEAD", "");
    }

    @Test
    void prefersUserSkillAndProjectAgent() {
        for (String scope : List.of("home", "project")) {
            testEnvironment.writeFile(scope + "/.claude/skills/x/SKILL.md", "---\ndescription: " + scope + "\n---\n");
            testEnvironment.writeFile(
                    scope + "/.claude/agents/a.md", "---\nname: x\ndescription: " + scope + "\n---\n");
        }
        testEnvironment.writeFile("project/.claude/commands/x.md", "A command.");
        ComponentRegistry components = loadRegistry();
        assertThat(components.skill("x").orElseThrow().description()).contains("home");
        assertThat(components.agent("x").orElseThrow().description()).contains("project");
        assertThat(components.command("x")).isEmpty();
        assertThat(components.findings())
                .map(Finding::code)
                .containsExactly("component-name-taken", "component-name-taken", "component-overridden");
    }

    @Test
    void derivesNamesLikeClaudeCode() {
        testEnvironment.writeFile("project/.claude/skills/folder/SKILL.md", "---\nname: own\ndescription: d\n---\n");
        testEnvironment.writeFile("project/.claude/commands/git/push.md", "---\nname: ignored\n---\n");
        testEnvironment.writeFile("project/.claude/output-styles/f.md", "---\nname: Fancy\n---\n");
        ComponentRegistry components = loadRegistry();
        assertThat(components.all()).map(Component::name).containsExactly("own", "git:push", "Fancy");
        assertThat(components.skill("folder")).isPresent().isEqualTo(components.skill("own"));
    }

    @Test
    void parsesFieldsLeniently() {
        testEnvironment.writeFile("project/.claude/commands/c.md", """
                ---
                argument-hint: [a, b]
                allowed-tools: Read, Bash(git add, commit) Grep
                disable-model-invocation: yes
                user-invocable: "false"
                paths: src/**/*.{ts,tsx}, my docs/*
                ---

                Body $ARGUMENTS
                """);
        Command command = loadRegistry().command("c").orElseThrow();
        assertThat(command.argumentHint()).contains("a,b");
        assertThat(command.allowedTools()).containsExactly("Read", "Bash(git add, commit)", "Grep");
        assertThat(command.isModelInvocable()).isFalse();
        assertThat(command.isUserInvocable()).isFalse();
        assertThat(command.paths()).containsExactly("src/**/*.{ts,tsx}", "my docs/*");
        assertThat(command.body()).isEqualTo("\nBody $ARGUMENTS\n");
    }

    @Test
    void unreadableFileDoesNotHideOthers() throws IOException {
        Path good = testEnvironment.writeFile("project/.claude/commands/good.md", "Fine.");
        Files.createSymbolicLink(good.resolveSibling("loop"), good.getParent());
        Files.createSymbolicLink(good.resolveSibling("self.md"), Path.of("self.md"));
        Files.createSymbolicLink(good.resolveSibling("gone.md"), Path.of("nowhere.md"));
        ComponentRegistry components = loadRegistry();
        assertThat(components.active(Command.class)).map(Component::name).containsExactly("good");
        assertThat(components.findings())
                .hasSize(3)
                .allMatch(finding -> finding.code().equals("component-unreadable"));
    }

    @Test
    void builderCreatesFileWithoutOverwriting() {
        var builder = Rule.named("java/style").paths("**/*.java").body("Be brief.\n");
        Path claude = testEnvironment.getProject().resolve(".claude");
        builder.create(claude)
                .apply(new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current()));
        assertThat(loadRegistry().rules()).singleElement().returns(List.of("**/*.java"), Rule::paths);
        assertThatThrownBy(() -> builder.body("Other.").create(claude)).isInstanceOf(DocumentException.Write.class);
    }

    @Test
    void builderRejectsInvalidName() {
        assertThatThrownBy(() -> Rule.named("../up")).hasMessageContaining("not a valid name for a rule");
    }

    private ComponentRegistry loadRegistry() {
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        return ComponentRegistry.load(testEnvironment.getProject(), environment, FileView.disk());
    }
}
