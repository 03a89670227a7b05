package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActivityBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    @Test
    void showsClaudeCodeDenialWithoutReload() throws IOException {
        browser.openPage("/activity");
        assertThat(browser.page.getByText("No events yet")).isVisible();
        browser.checkAccessibility("activity-empty");

        try (TestEnvironment testEnvironment =
                TestEnvironment.offline(browser.console.getEnvironment().getRoot())) {
            var install = testEnvironment.run(TestEnvironment.buildJavaJarCommand(
                    RepositoryFiles.resolveFile("src/samples/guard/target/guard.jar"), "hooks", "install"));
            assertEquals(0, install.exitCode(), install.err());
            new ClaudeSession(testEnvironment)
                    .bash("git status")
                    .bash("git push --force")
                    .run();

            Locator denial = browser.page.locator("tbody tr:has(.badge.deny)");
            assertThat(denial).containsText("PreToolUse Bash");
            assertThat(denial).containsText("claude");
            assertThat(denial).containsText("project");
            assertThat(denial.locator(".parts")).containsText("#");
        }
    }

    @Test
    void sendsTestEventAndReinstallsApplication() throws IOException {
        try (TestEnvironment testEnvironment = browser.console.getEnvironment()) {
            Path guard = RepositoryFiles.resolveFile("src/samples/guard/target/guard.jar");
            assertEquals(
                    0,
                    testEnvironment
                            .run(TestEnvironment.buildJavaJarCommand(guard, "hooks", "install"))
                            .exitCode());
            var environment =
                    new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
            HookInstallation application =
                    HookInstallation.listRegistered(environment).get(0);
            resendRecordedEvent();
            assertTokenIsRejected(
                    application.findRunningEndpoint().orElseThrow().token());
            sendUnreadableEventAndSwitchOff(application);
            uninstallAndInstall();
        }
    }

    @Test
    void showsWhyAnApplicationDoesNotRun() {
        try (TestEnvironment testEnvironment = browser.console.getEnvironment()) {
            Path guard = RepositoryFiles.resolveFile("src/samples/guard/target/guard.jar");
            testEnvironment.run(TestEnvironment.buildJavaJarCommand(
                    guard, "hooks", "install", "--agent", "claude", "--agent", "codex"));
            testEnvironment.run(TestEnvironment.buildJavaJarCommand(guard, "hooks", "off"));

            browser.openPage("");
            assertThat(browser.page.getByLabel("Problems of guard")).containsText("off in every project");
            browser.checkAccessibility("overview-problems");
            browser.findLink("Applications").press("Enter");
            browser.page.waitForURL("**/applications");
            assertThat(browser.page.getByLabel("Problems of guard")).containsText("Codex does not trust");
            browser.checkAccessibility("applications-problems");
        }
    }

    private void resendRecordedEvent() {
        Page page = browser.page;
        browser.openPage("/activity");
        page.getByText("Record payloads").click();
        browser.findButton("15 minutes").click();
        browser.openPage("wiring/try");
        browser.replaceEditorText("""
                {"hook_event_name": "PreToolUse", "session_id": "s", "transcript_path": "/t", "cwd": "/", "tool_use_id": "u",
                 "tool_name": "Bash", "tool_input": {"command": "API_TOKEN=planted-secret git push --force"}}""");
        // The application learns of the recording switch a moment later.
        page.waitForCondition(() -> {
            page.waitForResponse("**/try", () -> browser.findButton("Send to").click());
            return browser.console.getJournal().findLatest(Map.of(), 1).get(0).recorded();
        });
        assertThat(page.locator("#result")).containsText("Guards#checkCommand");
        browser.checkAccessibility("try");

        browser.openPage("/activity");
        page.getByLabel("Filter by decisions").selectOption("deny");
        page.waitForURL("**decision=deny**");
        browser.findLink("PreToolUse Bash").first().click();
        assertThat(page.locator("pre")).containsText("git push --force");
        assertThat(page.locator("main")).not().containsText("planted-secret");
        browser.checkAccessibility("event");
        browser.findLink("Try it again").click();
        browser.findButton("Send to").click();
        assertThat(page.locator("#result .card-head .badge")).hasText("deny");
    }

    private void sendUnreadableEventAndSwitchOff(HookInstallation application) {
        Locator result = browser.page.locator("#result");
        browser.replaceEditorText("""
                {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git push --force"}}""");
        browser.findButton("Send to").click();
        assertThat(result.locator(".notice").last()).containsText("lacks the required field");
        assertThat(result.locator("pre")).containsText("deny");
        application.turnOff();
        browser.findButton("Send to").click();
        assertThat(result).containsText("off in every project");
        assertThat(result).not().containsText("deny");
        application.turnOn();
    }

    private void uninstallAndInstall() {
        Path settings = browser.console.getEnvironment().getProject().resolve(".claude/settings.local.json");
        browser.findLink("Applications").click();
        assertThat(browser.page.locator("tr:has-text('checkCommand')").first()).containsText("never");
        browser.checkAccessibility("applications");
        browser.findButton("Uninstall…").click();
        browser.confirmSave();
        assertFalse(Files.exists(settings));

        browser.page.locator("summary:has-text('Install')").click();
        browser.findButton("Install…").click();
        browser.confirmSave();
        assertThat(browser.page.locator(".badge:text-is('wired')")).isVisible();
    }

    private void assertTokenIsRejected(String token) throws IOException {
        for (String path : List.of("/sign-in?token=" + token, "/activity")) {
            var request = browser.console
                    .createAnonymousSession()
                    .url(browser.console.resolveUrl(path))
                    .header("Authorization", "Bearer " + token);
            assertEquals(401, request.execute().statusCode());
        }
    }
}
