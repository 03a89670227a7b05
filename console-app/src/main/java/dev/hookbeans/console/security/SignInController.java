package dev.hookbeans.console.security;

import dev.hookbeans.console.projects.ProjectRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

/** Exchanges the token in the sign-in URL for a session. The token is generated at startup and never stored. */
@Controller
public class SignInController {

    static final String PATH = "/sign-in";

    private static final SecureRandom RANDOM = new SecureRandom();

    private final String token = generateToken();
    private final Set<String> singleUseTokens = ConcurrentHashMap.newKeySet();
    private final Environment properties;
    private final ProjectRegistry projects;

    SignInController(Environment properties, ProjectRegistry projects) {
        this.projects = projects;
        this.properties = properties;
    }

    public String getLoginUrl() {
        return getLoginUrl(token);
    }

    /** Returns a single-use URL for a browser's command line, which other users of the machine can read. */
    String createSingleUseUrl() {
        String singleUseToken = generateToken();
        singleUseTokens.add(singleUseToken);
        return getLoginUrl(singleUseToken);
    }

    private String getLoginUrl(String secret) {
        String host = InetAddress.getLoopbackAddress().getAddress().length == 4 ? "127.0.0.1" : "[::1]";
        return "http://" + host + ":" + properties.getRequiredProperty("local.server.port") + PATH + "?token=" + secret;
    }

    @GetMapping(PATH)
    String signIn(
            @RequestParam(name = "token", defaultValue = "") String suppliedToken,
            HttpServletRequest request,
            HttpServletResponse response) {
        if (!MessageDigest.isEqual(
                        suppliedToken.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8))
                && !singleUseTokens.remove(suppliedToken)) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
        }
        // The redirect discloses a project id, so even a signed-in request needs the token.
        String home = "redirect:" + projects.getStartupProject().getUrl();
        if (request.getUserPrincipal() != null) {
            return home;
        }
        HttpSession existingSession = request.getSession(false);
        if (existingSession != null) {
            existingSession.invalidate();
        }
        var owner = UsernamePasswordAuthenticationToken.authenticated("owner", null, List.of());
        new HttpSessionSecurityContextRepository().saveContext(new SecurityContextImpl(owner), request, response);
        return home;
    }

    static String generateToken() {
        byte[] bytes = new byte[20];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
