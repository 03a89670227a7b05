package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsPageTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private Path user;
    private Path project;

    @BeforeEach
    void writeUserAndProjectSettings() {
        user = console.writeFile(
                "home/.claude/settings.json", "{\"model\": \"sonnet\", \"permissions\": {\"deny\": [\"WebFetch\"]}}");
        project = console.writeFile(
                "project/.claude/settings.json",
                "{\"model\": \"opus\", \"permissions\": {\"deny\": [\"Bash(rm:*)\"]}}");
    }

    @Test
    void tableShowsEffectiveValueAndScope() throws IOException {
        Document page = console.get("settings");
        assertThat(page.expectFirst("tr:contains(model)").text()).contains("opus", "sonnet in user");
        assertThat(page.select("tr:contains(WebFetch) td.scope").get(0).select(".wins"))
                .hasSize(1);
        assertThat(page.select("tr:contains(Bash) td.scope").get(1).select(".wins"))
                .hasSize(1);
        assertThat(console.get("settings?q=DENY+web").select("tbody tr")).hasSize(1);
    }

    @Test
    void keyIsEscapedAndHasWordBreaks() throws IOException {
        console.writeFile("project/.claude/settings.local.json", "{\"env\": {\"MY_<b>longName\": \"1\"}}");
        Document page = console.get("settings?q=longName");
        page.outputSettings().prettyPrint(false);
        assertThat(page.expectFirst("tbody th code").html())
                .isEqualTo("<span>env.<wbr></span><span>MY_<wbr>&lt;b&gt;long<wbr>Name<wbr></span>");
    }

    @Test
    void marksDiscardedFile() throws IOException {
        console.writeFile("project/.claude/settings.local.json", "{\"model\": \"haiku\",}");
        Document page = console.get("settings");
        assertThat(page.select(".tile.discarded").text()).contains("Local");
        assertThat(page.select("table").text()).doesNotContain("haiku");
    }

    @Test
    void movesRuleBetweenScopesInOneChange() throws IOException {
        Document review = console.pressButton(console.get("settings/key?at=/permissions/deny/1"), "Move to user");
        assertThat(review.select(".diff")).hasSize(2);
        console.pressButton(review, "Save");
        assertThat(user).content().contains("\"WebFetch\", \"Bash(rm:*)\"");
        assertThat(project).content().doesNotContain("Bash");
    }

    @Test
    void rejectsRemovalAfterIndexShift() throws IOException {
        Document page = console.get("settings/key?at=/permissions/deny/0");
        console.writeFile("home/.claude/settings.json", "{}");
        assertThat(console.pressButton(page, "Remove").text()).contains("have changed since");
    }

    @Test
    void ruleUrlFollowsRuleThatShifted() throws IOException {
        String url =
                console.get("settings").expectFirst("tr:contains(WebFetch) a").attr("href");
        console.writeFile("home/.claude/settings.json", "{\"permissions\": {\"deny\": [\"Edit\", \"WebFetch\"]}}");
        assertThat(console.get(url).select("tr.winner").text()).contains("WebFetch");
        console.writeFile("home/.claude/settings.json", "{}");
        assertThat(console.get(url).text()).contains("no longer in the list");
    }

    @ParameterizedTest
    @CsvSource({"modle, modle", "Grep, trust dialog"})
    void marksSettingThatClientIgnores(String row, String reason) throws IOException {
        console.writeFile(
                "project/.claude/settings.json", "{\"modle\": \"opus\", \"permissions\": {\"allow\": [\"Grep\"]}}");
        var element = console.get("settings").expectFirst("tr:contains(" + row + ")");
        assertThat(element.select("p").text()).contains("ignored", reason);
        assertThat(element.select(".wins")).isEmpty();
        assertThat(console.get(element.expectFirst("a").attr("href"))
                        .select("tr.winner .badge")
                        .text())
                .isEqualTo("ignored");
    }

    @Test
    void untrustedRuleAppliesThroughUserScope() throws IOException {
        String rule = "{\"permissions\": {\"allow\": [\"Grep\"]}}";
        console.writeFile("home/.claude/settings.json", rule);
        console.writeFile("project/.claude/settings.json", rule);
        var row = console.get("settings").expectFirst("tr:contains(Grep)");
        assertThat(row.select(".standing").eachAttr("aria-label")).containsExactly("applies", "ignored");
        assertThat(row.select(".badge")).isEmpty();
    }

    @Test
    void marksHookThatIsSwitchedOff() throws IOException {
        console.writeFile("project/.claude/settings.json", """
                {"disableAllHooks": true, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "mine"}]}]}}""");
        assertThat(console.get("settings").expectFirst("tr:contains(mine)").text())
                .contains("ignored", "disableAllHooks");
    }

    @Test
    void overviewDoesNotCountServerThatNeedsApproval() throws IOException {
        console.writeFile("project/.mcp.json", "{\"mcpServers\": {\"a\": {\"command\": \"x\"}}}");
        assertThat(console.get("mcp").select("tbody .badge").text()).isEqualTo("needs approval");
        assertThat(console.get("").select("main a[href$=/mcp] strong").text()).isEqualTo("0");
    }

    @Test
    void marksRuleThatPolicyIgnores() throws IOException {
        console.writeFile("managed/managed-settings.json", "{\"allowManagedPermissionRulesOnly\": true}");
        assertThat(console.get("settings").expectFirst("tr:contains(WebFetch)").text())
                .contains("ignored");
    }

    @Test
    void warnsIfHigherPrecedenceScopeSetsKey() throws IOException {
        assertThat(console.post("settings/set", "at", "/model", "scope", "USER", "value", "haiku")
                        .text())
                .contains("project scope sets this too");
    }

    @Test
    void explainNamesTheRuleThatDecides() throws IOException {
        assertThat(console.get("wiring/explain?event=PreToolUse&subject=Bash&input=rm+x")
                        .select("section")
                        .text())
                .contains("deny", ".claude/settings.json:1");
    }

    @Test
    void wiringListsOtherAgentsAndDisabledHooks() throws IOException {
        String hooks = "\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"%s\"}]}]}";
        console.writeFile(
                "project/.claude/settings.json", "{\"disableAllHooks\": true, " + hooks.formatted("mine") + "}");
        console.writeFile("project/.codex/hooks.json", "{" + hooks.formatted("theirs") + "}");
        Document page = console.get("wiring");
        assertThat(page.expectFirst("tr:contains(mine)").text()).contains("Switched off by disableAllHooks");
        assertThat(page.expectFirst("tr:contains(theirs)").text()).contains("Stop", "codex");
    }
}
