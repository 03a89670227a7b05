package dev.hookbeans.console.security;

import dev.hookbeans.console.projects.ProjectRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Requires a project id in each request's URL, or in that of the page that made the request.
 *
 * <p>A browser sends the session cookie to every port of this host, but sends our URLs to no other origin. Project ids
 * cannot be guessed, so the cookie alone grants no access. The id also keeps each tab in its own project.
 */
public final class ProjectUrlFilter extends OncePerRequestFilter {

    /** The request attribute with the id, which may be that of a closed project. */
    public static final String PROJECT_ID = ProjectUrlFilter.class.getName() + ".id";

    private static final Pattern ID = Pattern.compile("(?:^(?:http://[^/]++)?/projects/|[?&]in=)([a-z0-9-]++)");

    private final ProjectRegistry projects;

    ProjectUrlFilter(ProjectRegistry projects) {
        this.projects = projects;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getServletPath().equals(SignInController.PATH)
                || request.getServletPath().startsWith("/assets/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String query = request.getQueryString();
        String url = request.getRequestURI() + (query == null ? "" : "?" + query);
        Optional<String> ownId = findProjectId(url);
        Optional<String> id =
                ownId.or(() -> findProjectId(Objects.toString(request.getHeader(HttpHeaders.REFERER), "")));
        if (id.isEmpty()) {
            response.sendError(HttpServletResponse.SC_UNAUTHORIZED);
        } else if (ownId.isEmpty() && request.getMethod().equals("GET")) {
            response.sendRedirect(url + (query == null ? "?" : "&") + "in=" + id.get());
        } else {
            request.setAttribute(PROJECT_ID, id.get());
            chain.doFilter(request, response);
        }
    }

    private Optional<String> findProjectId(String url) {
        return ID.matcher(url)
                .results()
                .map(match -> match.group(1))
                .filter(projects::wasOpened)
                .findFirst();
    }
}
