package dev.hookbeans.console;

import static dev.hookbeans.console.TestConsole.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    @ParameterizedTest
    @ValueSource(strings = {"/", "/activity", "/projects", "settings", "/nothing", "/sign-in", "/sign-in?token=wrong"})
    void rejectsRequestWithoutSession(String path) throws IOException {
        Document page =
                console.createAnonymousSession().url(console.resolveUrl(path)).get();
        assertThat(getStatus(page)).isEqualTo(401);
        assertThat(page.html()).contains("Open the console from its link").doesNotContain("project-");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/activity",
                "/projects",
                "/sign-in",
                "/projects/project-0/settings?reveal=true",
                "/?in=project"
            })
    void sessionCookieAloneOpensNoPage(String path) throws IOException {
        var cookies = console.createAnonymousSession()
                .url(console.getLoginUrl())
                .followRedirects(false)
                .execute()
                .cookies();
        Document page = console.createAnonymousSession()
                .url(console.resolveUrl(path))
                .cookies(cookies)
                .followRedirects(false)
                .get();
        assertThat(getStatus(page)).isEqualTo(401);
        assertThat(page.html()).doesNotContain("project-", "_csrf");
        assertThat(getStatus(console.createAnonymousSession()
                        .url(console.resolveUrl(""))
                        .cookies(cookies)
                        .get()))
                .isEqualTo(200);
    }

    @Test
    void loginSetsHttpOnlyCookie() throws IOException {
        Connection.Response response = console.createAnonymousSession()
                .url(console.getLoginUrl())
                .followRedirects(false)
                .execute();
        assertThat(response.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
        assertThat(response.header("Location")).doesNotContain("token");
    }

    @ParameterizedTest
    @CsvSource({"localhost:1, 302", "rebound.test, 403", "127.0.0.1.rebound.test, 403"})
    void acceptsOnlyLoopbackHostHeader(String host, int status) throws IOException {
        URI link = URI.create(console.getLoginUrl());
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), link.getPort())) {
            socket.getOutputStream()
                    .write("GET /sign-in?%s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                            .formatted(link.getQuery(), host)
                            .getBytes(StandardCharsets.UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://other.test", "http://127.0.0.1:1", "null"})
    void rejectsForeignOriginWithValidSession(String origin) throws IOException {
        String token = console.get("/projects").expectFirst("[name=_csrf]").val();
        Document page = console.createRequest("/activity/recording")
                .header("Origin", origin)
                .data("_csrf", token, "minutes", "15")
                .post();
        assertThat(getStatus(page)).isEqualTo(403);
        assertThat(console.getJournal().recordingUntil()).isEmpty();
    }

    @Test
    void rejectsPostWithoutCsrfToken() throws IOException {
        assertThat(getStatus(console.createRequest("/activity/recording")
                        .data("minutes", "15")
                        .post()))
                .isEqualTo(403);
        assertThat(console.getJournal().recordingUntil()).isEmpty();
    }

    @Test
    void setsContentSecurityPolicyAndNoStore() throws IOException {
        Connection.Response response = console.createRequest("/activity").execute();
        assertThat(response.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(response.header("Cache-Control")).contains("no-store");
    }
}
