package dev.hookbeans.console.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.web.filter.OncePerRequestFilter;

/** Rejects requests with a foreign Host or Origin header, and sets the Content Security Policy. */
final class LocalRequestFilter extends OncePerRequestFilter {

    /**
     * Matches the loopback host names, with any port because tunnels change it. Other names are rejected to prevent DNS
     * rebinding.
     */
    private static final Pattern LOOPBACK = Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String nonce = SignInController.generateToken();
        request.setAttribute("nonce", nonce);
        response.setHeader(
                "Content-Security-Policy",
                ("default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s';"
                                + " img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
                        .formatted(nonce));
        response.setHeader("Referrer-Policy", "same-origin");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("Cross-Origin-Opener-Policy", "same-origin");

        String host = request.getHeader("Host");
        String origin = request.getHeader("Origin");
        if (host != null && LOOPBACK.matcher(host).matches() && (origin == null || origin.equals("http://" + host))) {
            chain.doFilter(request, response);
        } else {
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
        }
    }
}
