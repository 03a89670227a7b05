package dev.hookbeans.http;

import dev.hookbeans.dispatch.Hook.DefinitionException;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.Principal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.http.HttpHeaders;

/**
 * Identifies the caller by its bearer token or, if no tokens are configured, by the host's Spring Security principal.
 */
final class CallerAuthenticator {

    private static final String BEARER = "Bearer ";

    private final Map<String, String> namesByToken = new HashMap<>();

    CallerAuthenticator(Map<String, List<String>> tokens, boolean hostHasSecurity) {
        if (tokens.isEmpty() && !hostHasSecurity) {
            throw new DefinitionException(
                    "hookbeans.http.enabled is true, but nothing would authenticate a caller.",
                    "Set hookbeans.http.tokens.<name> to a long random token, or secure the application with Spring"
                            + " Security.");
        }
        tokens.forEach((name, callerTokens) ->
                (callerTokens.isEmpty() ? List.of("") : callerTokens).forEach(token -> addToken(name, token)));
    }

    private void addToken(String name, String token) {
        // Boot leaves a placeholder without a value as it is, which would make a token that anyone can guess.
        if (!token.matches("[!-~]+") || token.contains("${")) {
            throw new DefinitionException(
                    "hookbeans.http.tokens." + name + " is empty, has spaces, or names a variable that is not set.",
                    "Give it a long random token, such as the output of `openssl rand -hex 32`.");
        }
        String other = namesByToken.putIfAbsent(token, name);
        if (other != null && !other.equals(name)) {
            throw new DefinitionException(
                    "The callers " + other + " and " + name + " have the same token.", "Give each its own.");
        }
    }

    Optional<String> authenticate(HttpServletRequest request) {
        if (namesByToken.isEmpty()) {
            return Optional.ofNullable(request.getUserPrincipal()).map(Principal::getName);
        }
        String header = Objects.toString(request.getHeader(HttpHeaders.AUTHORIZATION), "");
        if (!header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Optional.empty();
        }
        byte[] presentedToken = header.substring(BEARER.length()).strip().getBytes(StandardCharsets.UTF_8);
        // Constant-time comparison: the timing of a map lookup could reveal a prefix of a token.
        return namesByToken.entrySet().stream()
                .filter(entry ->
                        MessageDigest.isEqual(presentedToken, entry.getKey().getBytes(StandardCharsets.UTF_8)))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
