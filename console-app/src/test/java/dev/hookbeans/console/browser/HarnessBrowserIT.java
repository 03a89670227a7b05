package dev.hookbeans.console.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.UsageCounter;
import dev.hookbeans.testsupport.TestEnvironment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HarnessBrowserIT {

    @RegisterExtension
    final BrowserSession browser = new BrowserSession();

    @Test
    void enablesHarnessAndUsesPlayground() {
        TestEnvironment testEnvironment = browser.console.getEnvironment();
        testEnvironment.writeFile("project/build.gradle", "plugins { id 'org.springframework.boot' version '4.1.0' }");
        browser.openPage("/");
        browser.findLink("Harness").click();
        browser.checkAccessibility("harness-off");

        browser.findButton("Switch on").click();
        assertThat(browser.findButton("Switch off")).isVisible();
        HarnessProject project = new HarnessService(
                        new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current()))
                .openProject(testEnvironment.getProject());
        project.incrementUsage(UsageCounter.MATCH, List.of("mockbean", "mockbean", "junit4"));
        project.incrementUsage(UsageCounter.SKILL_ENFORCED, List.of("spring-jackson3"));
        browser.page.locator("select[name=mode]").selectOption("enforce");
        assertThat(browser.page.locator("#patterns tbody tr").first()).containsText("mockbean");
        assertThat(browser.page.locator("select[name=mode]")).hasValue("enforce");
        browser.checkAccessibility("harness-on");

        browser.findLink("Playground").click();
        Locator matches = browser.page.locator("#matches");
        assertThat(matches).containsText("2 matches");
        browser.page.getByLabel("Code").fill("import org.junit.Test; // <img src=x>\nclass A {}");
        assertThat(matches).containsText("import org.junit.Test; // <img src=x>");
        browser.page.getByText("What the agent is told").click();
        browser.checkAccessibility("harness-playground");
        browser.page.getByLabel("Library version").fill("3.5.0");
        assertThat(matches).containsText("0 matches");
    }
}
