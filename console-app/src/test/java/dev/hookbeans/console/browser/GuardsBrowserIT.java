package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.guards.internal.GuardProject;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.testsupport.TestEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GuardsBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    @Test
    void showsHitsChecksCommandAndAcceptsExemption() {
        TestEnvironment testEnvironment = browser.console.getEnvironment();
        testEnvironment.writeFile(
                "project/.hookbeans/guards.yaml", "exemptions: [{rule: secrets.read, paths: .env.test}]");
        GuardProject project = new GuardService()
                .openProject(
                        testEnvironment.getProject(),
                        new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current()));
        project.getHitLog().append(project.decideScript(ShellScript.parse("mvn deploy")));
        browser.openPage("/");
        browser.findLink("Guards").click();

        browser.findButton("Switch on").click();
        assertThat(browser.findButton("Switch off")).isVisible();
        assertThat(browser.page.locator("#rules tbody tr").first()).containsText("build.publish");
        Locator verdict = browser.page.locator("#verdict");
        browser.page.getByLabel("Command to check").fill("cat .env.test '<img src=x>'");
        assertThat(verdict).containsText("secrets.read: deny");
        assertThat(verdict).containsText("<img src=x>");
        browser.checkAccessibility("guards");

        browser.findButton("Accept all").press("Enter");
        assertThat(browser.page.locator("#exemptions")).containsText("accepted");
        browser.page.getByLabel("Command to check").fill("cat .env.test");
        assertThat(verdict).containsText("secrets.read: exempt");
    }
}
