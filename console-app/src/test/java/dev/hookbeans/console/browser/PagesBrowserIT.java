package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Visits every page, with and without data. */
class PagesBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    private void followLinkAndCheck(String link, String screenshotName) {
        browser.findLink(link).first().click();
        browser.page.waitForLoadState();
        browser.checkAccessibility(screenshotName);
    }

    @Test
    void rendersEmptyPages() {
        browser.openPage("");
        assertThat(browser.page.getByText("No agent configuration here yet")).isVisible();
        browser.checkAccessibility("overview-empty");
        for (String link : List.of(
                "Settings", "Context", "MCP servers", "Plugins", "Doctor", "Changes", "Wiring", "Applications")) {
            followLinkAndCheck(link, link.toLowerCase(Locale.ROOT).replace(' ', '-') + "-empty");
            assertThat(browser.page.locator(".empty")).isVisible();
        }
    }

    @Test
    void rendersDemoPages() {
        Page page = browser.page;
        browser.openPage("");
        browser.findButton("Open the demo").click();
        assertThat(page.locator("h1")).hasText("demo-shop");
        browser.checkAccessibility("overview");
        followLinkAndCheck("Settings", "settings");
        page.locator("tbody tr").last().scrollIntoViewIfNeeded();
        browser.checkAccessibility("settings-long-keys");
        followLinkAndCheck("opus", "settings-key");
        browser.findLink("Settings").first().click();
        page.locator(".tile:has-text('Project')").click();
        browser.checkAccessibility("form-permissions");
        followLinkAndCheck("Hooks", "form-hooks");
        page.getByText("Add a hook").click();
        page.getByLabel("MCP tool").scrollIntoViewIfNeeded();
        browser.checkAccessibility("form-new-hook");
        followLinkAndCheck("Context", "context");
        followLinkAndCheck("MCP servers", "mcp");
        followLinkAndCheck("Edit .mcp.json", "form-servers");
        followLinkAndCheck("Plugins", "plugins");
        followLinkAndCheck("release-notes", "plugin");
        page.getByText("Rename or delete").click();
        browser.checkAccessibility("plugin-rename");
        page.getByText("Rename or delete").click();
        followLinkAndCheck("release-notes:draft", "form-skill");
        followLinkAndCheck("Wiring", "wiring");
        followLinkAndCheck("Agents", "agents");
        browser.findLink("Explain").click();
        page.getByLabel("Command, path").fill("git push origin main");
        browser.findButton("Explain").click();
        assertThat(page.locator(".badge.ask")).isVisible();
        browser.checkAccessibility("explain");
        followLinkAndCheck("Doctor", "doctor");
        page.locator("a.place").first().click();
        assertThat(page.locator(".cm-lint-marker-error")).isVisible();
        browser.checkAccessibility("editor");
        page.goBack();
        browser.findButton("Fix…").first().click();
        assertThat(page.locator(".diff")).isVisible();
        browser.checkAccessibility("review");
        browser.confirmSave();
        followLinkAndCheck("Changes", "changes");
        followLinkAndCheck("Projects", "projects");
    }

    @Test
    void rendersPopulatedJournal() {
        Random random = new Random(1);
        List<String> decisions = List.of("deny", "ask", "rewrite", "context", "context", "would-deny");
        Instant at = Instant.now().minusSeconds(3_900);
        for (int i = 0; i < 400; i++) {
            int roll = random.nextInt(20);
            String decision = roll < decisions.size() ? decisions.get(roll) : "pass";
            boolean edit = decision.equals("context") || roll > 14;
            long micros = (long) Math.exp((edit ? 8.2 : 5.6) + 0.7 * random.nextGaussian());
            List<HookExecution> parts = edit
                    ? List.of(new HookExecution("Conventions#checkEdit", decision, micros, null))
                    : List.of(
                            new HookExecution("Audit#note", "pass", micros / 4, null),
                            new HookExecution("ShellPolicy#judge", decision, micros * 3 / 4, null));
            at = at.plusMillis((long) (random.nextInt(16_000) * (1.1 + Math.sin(i / 25.0))));
            int session = i / 14 % 3;
            browser.console
                    .getJournal()
                    .append(new JournalEntry(
                            at,
                            "guard",
                            session == 2 ? "codex" : "claude",
                            edit ? "PostToolUse" : "PreToolUse",
                            List.of("4f1c9a07", "b82e55d3", "09ad7c6e").get(session),
                            session == 1 ? "/code/billing" : "/code/shop",
                            edit ? "Edit" : "Bash",
                            decision,
                            micros + 60,
                            parts,
                            null,
                            null));
        }
        browser.openPage("/activity");
        assertThat(browser.page.locator("tbody tr")).hasCount(50);
        browser.checkAccessibility("activity");
        followLinkAndCheck("b82e55d3", "timeline");
    }
}
