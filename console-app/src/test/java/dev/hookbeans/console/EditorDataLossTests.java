package dev.hookbeans.console;

import static java.nio.file.Files.readString;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Concurrent changes, masks and form input. */
class EditorDataLossTests {

    private static final String PROJECT = "project/.claude/settings.json";
    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String DENY = "/permissions/deny";

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json.replace('\'', '"'));
    }

    private Path writeJson(String path, String json) {
        return console.writeFile(path, parse(json).toPrettyString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'deny':['Read(./secrets/**)'],'allow':['Grep']} | {'deny':['Read(./secrets/**)','Edit'],'allow':['Grep']}
            {'allow':['Grep','Glob']} | {'allow':['Grep','Glob'],'deny':['Edit']}
            """)
    void mergesConcurrentRules(String concurrent, String expected) throws IOException {
        Path file = writeJson(LOCAL, "{'permissions':{'allow':['Grep']}}");
        Document editor = console.get(console.getEditorUrl(file, "permissions"));
        writeJson(LOCAL, "{'permissions':" + concurrent + "}");
        console.pressButton(console.submitEditor(editor, DENY, "", DENY, "Edit"), "Save");
        assertThat(parse(readString(file)).path("permissions")).isEqualTo(parse(expected));
    }

    @Test
    void resolvesEachConflictByChoice() throws IOException {
        Path file = writeJson(LOCAL, "{'model':'opus','language':'en'}");
        Document editor = console.get(console.getEditorUrl(file, "text"));
        writeJson(LOCAL, "{'model':'sonnet','language':'de','outputStyle':'default'}");
        Document conflicts = console.submitEditor(editor, "text", "{\"model\":\"haiku\",\"language\":\"fr\"}");
        assertThat(conflicts.select(".conflict").eachText())
                .containsExactly("/model Yours \"haiku\" On disk \"sonnet\"", "/language Yours \"fr\" On disk \"de\"");
        String resolve = conflicts.expectFirst("#resolve").attr("action");
        console.pressButton(console.post(resolve, "conflict0", "EDITED", "conflict1", "CURRENT"), "Save");
        assertThat(parse(readString(file)))
                .isEqualTo(parse("{'model':'haiku','language':'de','outputStyle':'default'}"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rejectsMaskOfAnotherFile(boolean reveal) throws IOException {
        String foreign = console.getFirstMask(writeJson(PROJECT, "{'env':{'STRIPE_KEY':'stripe-secret'}}"));
        Path file = writeJson(LOCAL, "{'env':{'GITHUB_TOKEN':'github-secret'}}");
        Document editor = console.get(console.getEditorUrl(file, "text") + "&reveal=" + reveal);
        assertThat(console.submitEditor(editor, "text", "{\"env\":{\"STRIPE_KEY\":\"" + foreign + "\"}}")
                        .text())
                .contains("copied from another file");
    }

    @ParameterizedTest
    @CsvSource({".$, ''", "^., ''", "$, x", "^, x", "\\(.*, ''", ":.*\\), )", "^\\*+, ''"})
    void rejectsDamagedMask(String regex, String replacement) throws IOException {
        Path file = writeJson(LOCAL, "{'env':{'GITHUB_TOKEN':'github-secret'}}");
        String damaged = console.getFirstMask(file).replaceFirst(regex, replacement);
        assertThat(console.editFile(file, "environment", "/env", "", "/env", "GITHUB_TOKEN", "/env", damaged)
                        .text())
                .contains("mask was edited");
    }

    @Test
    void stripsLineBreakFromValue() throws IOException {
        Path file = writeJson(LOCAL, "{'model':'haiku'}");
        console.pressButton(console.editFile(file, "environment", "/env", "", "/env", "A", "/env", "new\r\n"), "Save");
        console.pressButton(
                console.post("settings/set", "at", "/model", "scope", "LOCAL", "value", "opus\r\n"), "Save");
        assertThat(parse(readString(file))).isEqualTo(parse("{'model':'opus','env':{'A':'new'}}"));
    }

    @Test
    void splitsPastedRules() throws IOException {
        Path file = writeJson(LOCAL, "{}");
        console.pressButton(console.editFile(file, "permissions", DENY, "", DENY, "Read(./a)\r\nEdit\r\n"), "Save");
        assertThat(parse(readString(file)).at(DENY)).isEqualTo(parse("['Read(./a)','Edit']"));
    }

    @Test
    void reportsTypedSecretBeforeSave() throws IOException {
        Path file = writeJson(PROJECT, "{}");
        String token = "ghp_" + "A1b2C3d4E5f6".repeat(3);
        String base = console.get(console.getEditorUrl(file, "text"))
                .expectFirst("[name=base]")
                .val();
        String text = "{\"env\":{\"GITHUB_TOKEN\":\"" + token + "\"}}";
        assertThat(console.post("file/check", "path", file.toString(), "base", base, "text", text)
                        .text())
                .contains("secret-in-shared-file");
        assertThat(console.editFile(file, "text", "text", text).text()).contains("secret-in-shared-file");
    }

    @Test
    void reviewShowsOnlyAddedFindings() throws IOException {
        writeJson(PROJECT, "{'modle':'opus'}");
        writeJson(LOCAL, "{'env':{'GITHUB_TOKEN':'ghp_" + "A1b2C3d4E5f6".repeat(3) + "'}}");
        Document review =
                console.post("settings/set", "at", "/env/GITHUB_TOKEN", "scope", "PROJECT", "value", "********");
        assertThat(review.text()).contains("secret-in-shared-file").doesNotContain("settings-unknown-key");
    }

    @Test
    void deletingListedComponentUpdatesManifestWithoutError() throws IOException {
        console.writeFile(
                "project/tools/.claude-plugin/plugin.json", "{\"name\":\"tools\",\"commands\":[\"./ship.md\"]}");
        Path plugin = console.writeFile("project/tools/ship.md", "Ship it.\n").getParent();
        Document review = console.post("plugins/delete-file", "plugin", plugin.toString(), "name", "ship.md");
        assertThat(review.select("[data-severity=error]")).isEmpty();
        console.pressButton(review, "Save");
        assertThat(plugin.resolve(".claude-plugin/plugin.json")).content().doesNotContain("ship.md");
    }

    @Test
    void keepsEmptyArgument() throws IOException {
        Path file =
                writeJson("project/.mcp.json", "{'mcpServers':{'a':{'command':'x','args':['--prefix','','--ro']}}}");
        String args = "/mcpServers/a/args";
        console.pressButton(
                console.editFile(file, "servers", args, "", args, "--prefix", args, "", args, "--rw", args, ""),
                "Save");
        assertThat(parse(readString(file)).at(args)).isEqualTo(parse("['--prefix','','--rw']"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            npx -y @scope/server /tmp | {'command':'npx','args':['-y','@scope/server','/tmp']}
            "/opt/My App/run" --name='a b' '' | {'command':'/opt/My App/run','args':['--name=a b','']}
            PORT=80 node ${DIR:-a b}/x.js | {'command':'node','env':{'PORT':'80'},'args':['${DIR:-a b}/x.js']}
            """)
    void splitsCommandLine(String line, String expected) throws IOException {
        Path file = console.getEnvironment().getProject().resolve(".mcp.json");
        console.pressButton(console.editFile(file, "servers", "/#draft/name", "a", "/#draft/run", line), "Save");
        assertThat(parse(readString(file)).at("/mcpServers/a")).isEqualTo(parse(expected));
    }

    @ParameterizedTest
    @CsvSource({"http, not a url, must start with", "'', cd x && node a.js, without a shell", "'', node \"a, not closed"
    })
    void rejectsServerThatCannotStart(String type, String line, String message) throws IOException {
        Path file = console.getEnvironment().getProject().resolve(".mcp.json");
        assertThat(console.editFile(file, "servers", "/#draft/name", "a", "/#draft/type", type, "/#draft/run", line)
                        .text())
                .contains(message);
    }

    @Test
    void renamesServerAndKeepsItsSecret() throws IOException {
        Path file = writeJson("project/.mcp.json", "{'mcpServers':{'a':{'command':'x','env':{'KEY':'a-secret'}}}}");
        console.pressButton(console.editFile(file, "servers", "/mcpServers/a/#name", "b"), "Save");
        assertThat(parse(readString(file)))
                .isEqualTo(parse("{'mcpServers':{'b':{'command':'x','env':{'KEY':'a-secret'}}}}"));
    }

    @Test
    void addsServerWithHeaders() throws IOException {
        Path file = console.getEnvironment().getProject().resolve(".mcp.json");
        String headers = "/#draft/headers";
        console.pressButton(
                console.editFile(
                        file,
                        "servers",
                        "/#draft/name",
                        "a",
                        "/#draft/run",
                        "https://a.test",
                        headers,
                        "",
                        headers,
                        "X",
                        headers,
                        "1"),
                "Save");
        assertThat(parse(readString(file)).at("/mcpServers/a/headers")).isEqualTo(parse("{'X':'1'}"));
    }

    @Test
    void clearingAuthorRemovesObject() throws IOException {
        Path file = writeJson("project/tools/.claude-plugin/plugin.json", "{'name':'tools','author':{'name':'A'}}");
        console.pressButton(console.editFile(file, "manifest", "/author/name", ""), "Save");
        assertThat(parse(readString(file))).isEqualTo(parse("{'name':'tools'}"));
    }

    @Test
    void reportsConcurrentChangeBesideOtherWarning() throws IOException {
        writeJson(LOCAL, "{'model':'opus'}");
        Document review = console.post("settings/set", "at", "/model", "scope", "PROJECT", "value", "haiku");
        Path file = writeJson(PROJECT, "{'model':'sonnet'}");
        assertThat(console.pressButton(review, "Save").text()).contains("changed on disk", "takes precedence");
        assertThat(file).content().contains("sonnet");
    }
}
