package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.hookbeans.testsupport.RepositoryFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    @ParameterizedTest
    @CsvSource({"mcp, mcp-phone", "settings/key?at=/model, settings-key-phone"})
    void tableFitsPhone(String path, String screenshot) {
        browser.console.writeFile("project/.claude/settings.json", "{\"model\": \"opus\"}");
        browser.console.writeFile("project/.mcp.json", """
                {"mcpServers": {"files": {"command": "npx", "args": ["@modelcontextprotocol/server-filesystem"]}}}""");
        Page page = browser.page;
        page.setViewportSize(390, 800);
        browser.openPage(path);
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(RepositoryFiles.resolveFile("console-app/target/screenshots/" + screenshot + ".png")));
        assertThat(page.evaluate("document.documentElement.scrollWidth > innerWidth"))
                .isEqualTo(false);
        assertThat(page.locator("tbody tr > :nth-child(4)").first().boundingBox().width)
                .isGreaterThan(250);
    }

    @Test
    void addressWithoutProjectContinuesInLastProject() {
        browser.openPage("settings");
        Page tab = browser.page.context().newPage();
        tab.navigate(browser.console.resolveUrl("/activity"));
        assertThat(tab).hasURL(browser.console.resolveUrlWithProject("/activity"));
        assertThat(tab.locator("h1")).hasText("Activity");
    }
}
