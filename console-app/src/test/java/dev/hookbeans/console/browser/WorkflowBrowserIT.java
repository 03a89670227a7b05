package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.hookbeans.console.TestConsole;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkflowBrowserIT {

    private static final String SETTINGS = "project/.claude/settings.json";

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    private final TestConsole console = browser.console;
    private Page page;

    @BeforeEach
    void initializePage() {
        page = browser.page;
    }

    private Locator findField(String label) {
        return page.getByRole(
                AriaRole.TEXTBOX, new Page.GetByRoleOptions().setName(label).setExact(true));
    }

    @Test
    void findsAndChangesSetting() {
        console.writeFile("home/.claude/settings.json", "{\"model\": \"sonnet\", \"language\": \"en\"}");
        Path local = console.writeFile("project/.claude/settings.local.json", "{\n  \"model\": \"opus\"\n}\n");
        browser.openPage("");
        page.keyboard().type("gs");
        page.waitForURL("**/settings");
        page.keyboard().type("/model");
        assertThat(page.locator("#results tbody tr")).hasCount(1);
        browser.findLink("opus").click();
        assertThat(page.locator("tr.winner")).containsText("settings.local.json:2");

        findField("New value").fill("haiku");
        page.keyboard().press("Control+s");
        browser.confirmSave();
        assertThat(page.locator("tr.winner")).containsText("haiku");
        assertThat(local).hasContent("{\n  \"model\": \"haiku\"\n}\n");
    }

    @Test
    void addFocusesNewRowAndEnterSubmits() {
        Path file = console.writeFile(SETTINGS, "{\"modle\": \"opus\"}");
        browser.openPage(console.getEditorUrl(file, "permissions"));
        browser.findButton("Add to Deny").click();
        page.keyboard().type("Read(./logs/**)");
        browser.findButton("Add to Allow").click();
        page.keyboard().type("Bash(ls:*)\n");
        assertThat(page.locator("dialog")).containsText("not trusted");
        browser.checkAccessibility("review-findings");
        browser.confirmSave();
        assertThat(file).content().contains("[\"Read(./logs/**)\"]", "[\"Bash(ls:*)\"]");

        browser.findLink("Settings").first().click();
        browser.checkAccessibility("settings-ignored");
        page.keyboard().type("/modle");
        assertThat(page.locator("#results tbody tr")).hasCount(1);
        browser.findLink("Reveal secrets").click();
        page.waitForURL("**reveal=true");
        assertThat(page.locator("input[type=search]")).hasValue("modle");
    }

    @Test
    void createsPluginThatClaudeCodeLoads() {
        browser.openPage("plugins");
        page.getByText("New plugin", new Page.GetByTextOptions().setExact(true)).click();
        findField("Name").fill("greeter");
        page.locator("select[name=place]").selectOption("user");
        browser.findButton("Create…").click();
        browser.confirmSave();

        page.getByText("Add a component").click();
        findField("Name").fill("wave");
        findField("Description").fill("Waves at the user");
        browser.findButton("Add…").click();
        browser.confirmSave();
        browser.findLink("greeter").click();

        browser.findLink("Edit hooks").click();
        page.locator("select[name$=event]").selectOption("SessionStart");
        findField("Command, URL or prompt").fill("echo greeter-hook-ran");
        browser.findButton("Review and save").click();
        browser.confirmSave();

        try (TestEnvironment testEnvironment =
                TestEnvironment.offline(console.getEnvironment().getRoot())) {
            assertThat(new ClaudeSession(testEnvironment).bash("true").run().getModelMessages())
                    .contains("greeter-hook-ran", "greeter:wave", "Waves at the user");
        }
    }

    @Test
    void editingOneFieldOfACrlfPluginIsAOneLineDiff() throws IOException {
        String skill = """
                ---
                name:   'review'   # as it is called
                description: Reviews a change
                argument-hint: [file]
                allowed-tools: Read, Grep
                tags:
                    - one
                ---

                Look closely.\s\s
                Then say so.""".replace("\n", "\r\n");
        console.writeFile("project/tools/.claude-plugin/plugin.json", "{\r\n\t\"name\": \"tools\"\r\n}");
        Path file = console.writeFile("project/tools/skills/review/SKILL.md", skill);
        browser.openPage("plugins");
        browser.findLink("tools").click();
        browser.findLink("tools:review").click();

        findField("description").fill("Reviews a change twice");
        browser.findButton("Review and save").click();
        assertThat(page.locator(".diff tr.added")).hasCount(1);
        assertThat(page.locator(".diff tr.removed")).hasCount(1);
        browser.confirmSave();
        assertThat(Files.readString(file)).isEqualTo(skill.replace("a change", "a change twice"));
    }

    @Test
    void opensAndFixesFinding() {
        Path file =
                console.writeFile(SETTINGS, "{\n  \"language\": \"en\",\n  // the best\n  \"model\": \"opus\"\n}\n");
        browser.openPage("doctor");
        browser.findLink(".claude/settings.json:3").click();
        assertThat(page.locator(".cm-activeLine")).containsText("the best");
        page.goBack();

        browser.findButton("Fix…").click();
        browser.confirmSave();
        assertThat(page.getByText("Nothing is wrong")).isVisible();
        assertThat(file).content().contains("opus").doesNotContain("//");
    }

    @Test
    void resolvesConflictWithoutDataLoss() {
        Path file = console.writeFile(SETTINGS, "{\n  \"model\": \"opus\"\n}\n");
        browser.openPage(console.getEditorUrl(file, "text"));
        Locator editor = page.locator(".cm-content");
        browser.replaceEditorText("{\n  \"model\": 5\n}\n");
        assertThat(page.locator("#checks [data-line='2']")).isVisible();
        assertThat(page.locator(".cm-lint-marker-error")).isVisible();
        browser.replaceEditorText("{\n  \"model\": \"mine\"\n}\n");

        console.writeFile(SETTINGS, "{\n  \"model\": \"theirs\"\n}\n");
        browser.findButton("Review and save").click();
        assertThat(page.locator("dialog")).containsText("changed on disk");
        assertThat(page.locator(".conflict")).containsText("theirs");
        browser.checkAccessibility("conflict");
        browser.findButton("Keep editing").click();
        assertThat(editor).containsText("mine");
        assertThat(file).content().contains("theirs");

        List<String> dialogTypes = new ArrayList<>();
        page.onDialog(dialog -> {
            dialogTypes.add(dialog.type());
            dialog.dismiss();
        });
        page.evaluate("document.querySelector('.brand').click()");
        page.waitForCondition(() -> !dialogTypes.isEmpty());
        assertThat(editor).containsText("mine");

        browser.findButton("Review and save").click();
        page.locator(".conflict input:focus").press("Space");
        browser.findButton("Continue").click();
        assertThat(page.locator(".diff tr.removed")).containsText("theirs");
        browser.confirmSave();
        browser.findButton("Undo").click();
        assertThat(file).content().contains("mine");
        browser.confirmSave();
        page.waitForURL("**/changes");
        assertThat(file).content().contains("theirs");
        assertThat(dialogTypes).containsExactly("beforeunload");
    }
}
