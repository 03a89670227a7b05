package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RemovalNoticesBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    @Test
    void recordingsAreDeletedByKeyboardAfterConfirmation() {
        browser.openPage("/activity");
        browser.page.locator("summary").getByText("Record payloads").press("Enter");
        browser.findLink("Delete all recordings…").press("Enter");
        browser.page.waitForURL("**/forget**");
        browser.checkAccessibility("delete-recordings");

        browser.findButton("Delete all recordings").press("Enter");

        assertThat(browser.page.locator("main")).containsText("Deleted 0 recordings.");
        browser.checkAccessibility("deleted-recordings");
    }

    @Test
    void switchingHarnessOffNamesKeptFiles() {
        browser.openPage("harness");
        browser.findButton("Switch on").press("Enter");
        browser.findButton("Switch off").waitFor();
        browser.console.writeFile("project/.claude/skills/harness/notes.md", "Mine");

        browser.findButton("Switch off").press("Enter");

        assertThat(browser.page.locator("main")).containsText("edited or added: .claude/skills/harness/notes.md");
        browser.checkAccessibility("harness-kept-files");
    }
}
