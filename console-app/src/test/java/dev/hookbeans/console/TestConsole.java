package dev.hookbeans.console;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.console.cli.HookbeansCommand.ConsoleRequest;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.security.SignInController;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The real console in a temporary environment, with a signed-in HTTP client that runs no scripts. All tests share one
 * server, and each starts with empty directories. Use it as a field with {@code @RegisterExtension}.
 */
public final class TestConsole implements BeforeEachCallback {

    private static final Path ROOT = createTemporaryDirectory();
    private static final ConfigurableApplicationContext CONTEXT = startConsole();

    private TestEnvironment testEnvironment;
    private Connection session;

    private static Path createTemporaryDirectory() {
        try {
            return Files.createTempDirectory("console é ").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ConfigurableApplicationContext startConsole() {
        TestEnvironment testEnvironment = TestEnvironment.in(ROOT);
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OwnerOnlyFiles.delete(ROOT)));
        return HookbeansApplication.openConsole(
                new ConsoleRequest(testEnvironment.getProject(), environment, null, false, List.of("--server.port=0")));
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        getJournal().flush();
        for (OpenProject project : getProjects()
                .listProjects()
                .subList(1, getProjects().listProjects().size())) {
            session = createAnonymousSession();
            session.newRequest(getLoginUrl()).followRedirects(false).execute();
            post(project.getUrl() + "/close");
        }
        try (var directories = Files.list(ROOT)) {
            directories.forEach(OwnerOnlyFiles::delete);
        }
        testEnvironment = TestEnvironment.in(ROOT);
        getProjects().invalidateCaches();
        session = createAnonymousSession();
        session.newRequest(getLoginUrl()).followRedirects(false).execute();
    }

    public TestEnvironment getEnvironment() {
        return testEnvironment;
    }

    /** Writes a file under the temporary root, and invalidates the console's caches. */
    public Path writeFile(String path, String text) {
        Path file = testEnvironment.writeFile(path, text);
        getProjects().invalidateCaches();
        return file;
    }

    /** The path of the editor on a file. */
    public String getEditorUrl(Path file, String view) {
        return getProjects().getStartupProject().getUrl("/file", "path", file) + "&view=" + view;
    }

    public String getPluginUrl(Path directory) {
        return getProjects().getStartupProject().getUrl("/plugin", "path", directory);
    }

    /** Opens a file's editor, posts only {@code fields}, and returns the review. */
    public Document editFile(Path file, String view, String... fields) throws IOException {
        return submitEditor(get(getEditorUrl(file, view)), fields);
    }

    public Document submitEditor(Document editor, String... fields) throws IOException {
        Connection request = createRequest("file").data(fields);
        editor.select("#edit > input[type=hidden]").forEach(input -> request.data(input.attr("name"), input.val()));
        return request.post();
    }

    /** The first value in the Environment form of a settings file. */
    public String getFirstMask(Path file) throws IOException {
        return get(getEditorUrl(file, "environment"))
                .expectFirst("[data-row] textarea")
                .wholeText();
    }

    private static ProjectRegistry getProjects() {
        return CONTEXT.getBean(ProjectRegistry.class);
    }

    public Journal getJournal() {
        return CONTEXT.getBean(Store.class).journal();
    }

    public String getLoginUrl() {
        return CONTEXT.getBean(SignInController.class).getLoginUrl();
    }

    /** A path without a leading slash is one of the project's pages. */
    public String resolveUrl(String path) {
        String project = getProjects().getStartupProject().getUrl() + (path.isEmpty() ? "" : "/");
        return URI.create(getLoginUrl()).resolve("/") + (path.startsWith("/") ? path : project + path).substring(1);
    }

    /** Like {@link #resolveUrl}, for a request that no page of the console makes. */
    public String resolveUrlWithProject(String path) {
        return resolveUrl(path).contains("/projects/")
                ? resolveUrl(path)
                : resolveUrl(path) + (path.contains("?") ? "&" : "?") + "in="
                        + getProjects().getStartupProject().getId();
    }

    public Connection createAnonymousSession() {
        return Jsoup.newSession()
                .header("Accept", "text/html")
                .ignoreHttpErrors(true)
                .ignoreContentType(true)
                .timeout(120_000)
                .maxBodySize(0);
    }

    public Connection createRequest(String path) {
        return session.newRequest(resolveUrl(path)).referrer(resolveUrl(""));
    }

    public Document get(String path) throws IOException {
        return createRequest(path).get();
    }

    /** Posts {@code fields}, which are alternating names and values, with the CSRF token. */
    public Document post(String path, String... fields) throws IOException {
        String token = get("/projects").expectFirst("[name=_csrf]").val();
        return createRequest(path).data("_csrf", token).data(fields).post();
    }

    /** Presses the button with this text. */
    public Document pressButton(Element page, String text) throws IOException {
        Element button = page.expectFirst("button:containsOwn(" + text + ")");
        Connection request = ((FormElement) button.closest("form")).submit().referrer(page.baseUri());
        if (button.hasAttr("formaction")) {
            request.url(button.absUrl("formaction"));
        }
        if (button.hasAttr("name")) {
            request.data(button.attr("name"), button.val());
        }
        return request.execute().parse();
    }

    public static int getStatus(Document page) {
        return page.connection().response().statusCode();
    }
}
