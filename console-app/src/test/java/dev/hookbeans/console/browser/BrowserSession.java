package dev.hookbeans.console.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.hookbeans.console.TestConsole;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A signed-in tab in Debian's Chromium. A test fails if the page logs an error or sends a request to another host. */
final class BrowserSession implements BeforeEachCallback, AfterEachCallback {

    private static final double TIMEOUT_MILLIS = 60_000;
    private static final Browser BROWSER = launchBrowser();

    final TestConsole console = new TestConsole();
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private BrowserContext browserContext;
    Page page;

    private static Browser launchBrowser() {
        PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MILLIS);
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of("/usr/bin/chromium")));
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        console.beforeEach(context);
        browserContext = BROWSER.newContext(new Browser.NewContextOptions().setViewportSize(1360, 860));
        browserContext.setDefaultTimeout(TIMEOUT_MILLIS);
        browserContext.request().get(console.getLoginUrl());
        page = browserContext.newPage();
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(console.resolveUrl("/"))) {
                errors.add("A request left the console: " + request.url());
            }
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getExecutionException().isPresent()) {
            saveScreenshot("failed-" + context.getRequiredTestMethod().getName());
        }
        browserContext.close();
        assertThat(errors).isEmpty();
    }

    void openPage(String path) {
        page.navigate(console.resolveUrlWithProject(path));
    }

    Locator findButton(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator findLink(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Replaces all the text in the page's code editor. */
    void replaceEditorText(String text) {
        page.locator(".cm-content").click();
        page.keyboard().press("Control+a");
        page.keyboard().insertText(text);
    }

    /** Confirms the open review, and waits for the next page. */
    void confirmSave() {
        findButton("Save").click();
        page.locator("body:not(:has(dialog[open])) .notice.ok").waitFor();
        page.waitForLoadState();
    }

    /**
     * Checks accessibility in both colour schemes and the narrow layout, and saves screenshots in {@code
     * target/screenshots}.
     */
    void checkAccessibility(String name) {
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            AxeBuilder axe = new AxeBuilder(page).setLegacyMode(true);
            boolean dark = scheme == ColorScheme.DARK;
            // Only colours differ in the dark.
            (dark ? axe.withRules(List.of("color-contrast")) : axe)
                    .analyze()
                    .getViolations()
                    .forEach(rule -> errors.add("%s, %s: %s %s"
                            .formatted(
                                    name,
                                    scheme,
                                    rule.getId(),
                                    rule.getNodes().getFirst().getHtml())));
            saveScreenshot(name + (dark ? "-dark" : ""));
        }
        page.setViewportSize(720, 860);
        if ((Boolean) page.evaluate("document.documentElement.scrollWidth > innerWidth")) {
            errors.add(name + " is wider than half a screen");
        }
        if (page.locator(".popup:visible").all().stream().anyMatch(popup -> popup.boundingBox().x < 0)) {
            errors.add(name + " has a menu that opens off the screen");
        }
        saveScreenshot(name + "-narrow");
        page.setViewportSize(390, 860);
        saveScreenshot(name + "-phone");
        page.setViewportSize(1360, 860);
    }

    private void saveScreenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setPath(RepositoryFiles.resolveFile("console-app/target/screenshots/" + name + ".png")));
    }
}
