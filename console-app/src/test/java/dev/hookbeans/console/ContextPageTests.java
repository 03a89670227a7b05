package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextPageTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    @Test
    void showsImportTreeAndStartupTokens() throws IOException {
        console.writeFile("project/CLAUDE.md", "@docs/a.md @docs/gone.md");
        console.writeFile("project/docs/a.md", "x".repeat(400));
        console.writeFile("project/.claude/rules/java.md", "---\npaths: ['**/*.java']\n---\n" + "y".repeat(80));
        Document page = console.get("context");
        assertThat(page.select("tbody tr").eachText())
                .containsExactlyInAnyOrder(
                        "CLAUDE.md instructions project At session start 6 6",
                        "└ docs/a.md import project At session start 100 100",
                        "└ docs/gone.md import project Skipped: missing 0 0",
                        ".claude/rules/java.md rule project With **/*.java 0 20");
        assertThat(page.select("figcaption").text()).contains("About 106 tokens");
    }

    @Test
    void showsShadowedComponent() throws IOException {
        for (String scope : new String[] {"home", "project"}) {
            console.writeFile(scope + "/.claude/skills/ship/SKILL.md", "---\ndescription: Releases\n---\nText");
        }
        assertThat(console.get("context").select("tbody tr").eachText())
                .containsExactly(
                        "ship skill user Listed at start, read when invoked 3 1",
                        "ship skill project Shadowed by ~/.claude/skills/ship/SKILL.md 0 1");
    }

    @ParameterizedTest
    @CsvSource({
        "SKILL, project, project/.claude/skills/check/SKILL.md",
        "AGENT, user, home/.claude/agents/check.md",
        "COMMAND, project, project/.claude/commands/check.md",
        "RULE, user, home/.claude/rules/check.md"
    })
    void createsComponentAndOpensItsForm(String kind, String scope, String file) throws IOException {
        Document editor = console.pressButton(
                console.post(
                        "context/create", "kind", kind, "scope", scope, "name", "check", "description", "Checks it"),
                "Save");
        assertThat(console.getEnvironment().getRoot().resolve(file)).content().contains("Checks it");
        assertThat(editor.text()).contains("Frontmatter");
    }

    @Test
    void createsInstructionsFile() throws IOException {
        Document editor = console.get(console.get("context")
                .expectFirst("a.item:matches(^CLAUDE.md$)")
                .attr("href"));
        console.pressButton(console.submitEditor(editor, "text", "Be brief."), "Save");
        assertThat(console.get("context").select("tbody th").eachText()).containsExactly("CLAUDE.md");
    }

    @Test
    void bracketedArgumentHintIsEditable() throws IOException {
        var file =
                console.writeFile("project/.claude/commands/new.md", "---\nargument-hint: [project-name]\n---\nText\n");
        assertThat(console.get(console.getEditorUrl(file, ""))
                        .select("[data-row] textarea")
                        .eachText())
                .contains("project-name");
    }
}
