package dev.hookbeans.console;

import static java.nio.file.Files.readString;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EditorTests {

    private static final String SETTINGS = "project/.claude/settings.json";
    private static final String TWO_KEYS = "{\n  \"model\": \"opus\",\n\n\n  \"language\": \"en\"\n}\n";

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private static String getEditorText(Document editor) {
        return editor.expectFirst("textarea[name=text]").wholeText();
    }

    @Test
    void reviewedSavePreservesOtherBytesAndIsUndoable() throws IOException {
        String original = "\uFEFF{\r\n\t\"model\":\"opus\" ,\n\t\"language\": \"é\"\r\n}";
        Path file = console.writeFile(SETTINGS, original);

        Document review =
                console.editFile(file, "text", "text", "{\r\n\t\"model\":\"opus\" ,\r\n\t\"language\": \"fr\"\r\n}");
        assertThat(review.select(".diff .added").text()).contains("fr");
        assertThat(readString(file)).isEqualTo(original);

        Document saved = console.pressButton(review, "Save");
        assertThat(readString(file)).isEqualTo(original.replace("é", "fr"));
        console.pressButton(console.pressButton(saved, "Undo"), "Save");
        assertThat(readString(file)).isEqualTo(original);
    }

    @Test
    void formChangesOnlyEditedRows() throws IOException {
        String original = """
                { "odd": 1.10, "permissions": {
                    "allow": [
                      "Read",
                      "Bash(ls)",   42,
                      "Bash(cat <<E\\r\\nx\\nE)"
                    ] } }""";
        Path file = console.writeFile(SETTINGS, original);
        String allow = "/permissions/allow";
        console.pressButton(
                console.editFile(
                        file,
                        "permissions",
                        allow,
                        "",
                        allow,
                        "Bash(ls)",
                        allow,
                        "42",
                        allow,
                        "Bash(cat <<E\r\nx\r\nE)",
                        allow,
                        "Grep"),
                "Save");
        assertThat(readString(file))
                .doesNotContain("Read")
                .contains("\"odd\": 1.10", "\"Bash(ls)\",   42,", "E\\r\\nx\\nE)\",", "\"Grep\"");
    }

    @Test
    void hooksAreAddedAndRemovedInTheForm() throws IOException {
        Path file = console.writeFile(SETTINGS, "{}\n");
        console.pressButton(console.editFile(file, "hooks", "/#draft/event", "Stop", "/#draft/run", "true"), "Save");
        assertThat(readString(file))
                .isEqualToIgnoringWhitespace(
                        "{\"hooks\":{\"Stop\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"true\"}]}]}}");
        console.pressButton(console.editFile(file, "hooks", "remove", "/hooks/Stop/0/hooks/0"), "Save");
        assertThat(readString(file)).isEqualToIgnoringWhitespace("{\"hooks\":{}}");
    }

    @Test
    void addsMcpToolHookWithInput() throws IOException {
        Path file = console.writeFile(SETTINGS, "{}\n");
        assertThat(console.editFile(file, "hooks", "/#draft/event", "Stop", "/#draft/type", "mcp_tool")
                        .text())
                .contains("needs an MCP server");
        console.pressButton(
                console.editFile(
                        file,
                        "hooks",
                        "/#draft/event",
                        "Stop",
                        "/#draft/type",
                        "mcp_tool",
                        "/#draft/server",
                        "ci",
                        "/#draft/tool",
                        "run"),
                "Save");
        String input = "/hooks/Stop/0/hooks/0/input";
        console.pressButton(console.editFile(file, "hooks", input, "", input, "job", input, "lint"), "Save");
        assertThat(readString(file)).isEqualToIgnoringWhitespace("""
                {"hooks": {"Stop": [{"hooks": [
                  {"type": "mcp_tool", "server": "ci", "tool": "run", "input": {"job": "lint"}}]}]}}""");
    }

    @Test
    void addingServerCreatesMissingFile() throws IOException {
        Path file = console.getEnvironment().getProject().resolve(".mcp.json");
        console.pressButton(
                console.editFile(file, "servers", "/#draft/name", "docs", "/#draft/run", "https://docs.test/mcp"),
                "Save");
        assertThat(console.get("mcp").select("tbody").text()).contains("docs", "project", "https://docs.test/mcp");
    }

    @Test
    void masksSecretsAndRestoresThemOnSave() throws IOException {
        Path file = console.writeFile(
                SETTINGS, "{\n  \"env\": {\"API_KEY\": \"hunter2-secret\"},\n  \"model\": \"opus\"\n}\n");
        for (String page : new String[] {
            "",
            "settings",
            "settings/key?at=/env/API_KEY",
            "doctor",
            "doctor/findings.json",
            "doctor/findings.sarif",
            console.getEditorUrl(file, "environment")
        }) {
            assertThat(console.createRequest(page).execute().body()).as(page).doesNotContain("hunter2");
        }
        assertThat(console.get("settings?reveal=true").text()).contains("hunter2-secret");

        Document editor = console.get(console.getEditorUrl(file, "text"));
        Document review =
                console.submitEditor(editor, "text", getEditorText(editor).replace("opus", "sonnet"));
        assertThat(editor.html() + review.html()).doesNotContain("hunter2");
        console.pressButton(review, "Save");
        console.pressButton(
                console.editFile(
                        file, "environment", "/env", "", "/env", "RENAMED_KEY", "/env", console.getFirstMask(file)),
                "Save");
        assertThat(readString(file))
                .contains("\"RENAMED_KEY\": \"hunter2-secret\"", "sonnet")
                .doesNotContain("API_KEY");
    }

    @Test
    void formSavePreservesMaskedNumber() throws IOException {
        String settings = "{\"env\": {\"PIN\": 739105, \"A\": \"1\"}}";
        Path file = console.writeFile(SETTINGS, settings);
        for (String page : new String[] {"settings", "doctor", console.getEditorUrl(file, "text")}) {
            assertThat(console.get(page).select("main").text()).as(page).doesNotContain("739105");
        }
        String[] fields = {"/env", "", "/env", "PIN", "/env", console.getFirstMask(file), "/env", "A", "/env", "2"};
        Document review = console.editFile(file, "environment", fields);
        assertThat(review.text()).doesNotContain("739105");
        console.pressButton(review, "Save");
        assertThat(readString(file)).isEqualTo(settings.replace("\"1\"", "\"2\""));
    }

    @Test
    void preservesConcurrentChange() throws IOException {
        Path file = console.writeFile(SETTINGS, TWO_KEYS);
        Document review = console.editFile(file, "text", "text", TWO_KEYS.replace("opus", "haiku"));
        console.writeFile(SETTINGS, TWO_KEYS.replace("\"en\"", "\"de\""));

        Document again = console.pressButton(review, "Save");
        assertThat(again.text()).contains("changed on disk");
        assertThat(readString(file)).contains("opus");
        console.pressButton(again, "Save");
        assertThat(readString(file)).contains("haiku", "\"de\"");
    }

    @Test
    void warnsIfClaudeCodeWouldRejectFile() throws IOException {
        Document review = console.editFile(console.writeFile(SETTINGS, TWO_KEYS), "text", "text", "{\"model\": 5}");
        assertThat(review.text()).contains("would reject this file", "Save anyway");
    }

    @Test
    void doctorValidatesUnsavedText() throws IOException {
        Path file = console.writeFile(SETTINGS, TWO_KEYS);
        String typed =
                "{\"hooks\": {\"PreToolUse\": [\n{\"matcher\": \"bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}]}}";
        String base = console.get(console.getEditorUrl(file, "text"))
                .expectFirst("[name=base]")
                .val();
        Document checks = console.post("file/check", "path", file.toString(), "base", base, "text", typed);
        assertThat(checks.select("[data-line=2]").text()).contains("hook-matcher-never-matches");
    }

    @Test
    void invalidFileOpensInTextView() throws IOException {
        Document editor =
                console.get(console.getEditorUrl(console.writeFile(SETTINGS, "{\n\"model\": \n"), "permissions"));
        assertThat(getEditorText(editor)).isEqualTo("{\n\"model\": \n");
        assertThat(editor.select("#checks [data-severity=error]")).isNotEmpty();
    }

    @Test
    void rejectsUndoAfterLaterChange() throws IOException {
        Path file = console.writeFile(SETTINGS, TWO_KEYS);
        Document saved = console.pressButton(console.editFile(file, "text", "text", "{}"), "Save");
        console.writeFile(SETTINGS, "{\"model\": \"mine\"}");
        assertThat(console.pressButton(saved, "Undo").text()).contains("has changed since");
        assertThat(readString(file)).contains("mine");
    }

    @Test
    void escapesFileContentInPagesAndPreview() throws IOException {
        String markup = "</textarea><img src=x onerror=alert(1)>";
        Path skill = console.writeFile(
                "project/.claude/skills/a/SKILL.md",
                "---\ndescription: \"" + markup + "\"\n---\n# Title\n" + markup
                        + "\n\n[a](javascript:alert(1)) ![b](http://other.test/b.png)\n");
        console.writeFile(SETTINGS, "{\"model\": \"" + markup + "\", \"`" + markup + "`\": 1}");
        for (String page : new String[] {
            console.getEditorUrl(skill, "form"), console.getEditorUrl(skill, "text"), "settings", "doctor"
        }) {
            assertThat(console.get(page).select("main img, a[href^=javascript]"))
                    .as(page)
                    .isEmpty();
        }
        assertThat(console.get(console.getEditorUrl(skill, "form"))
                        .select(".prose")
                        .text())
                .contains("Title", markup);
    }
}
