package dev.hookbeans.install.internal;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.relay.internal.EventSubscription;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/**
 * A shared server that entries post their events to.
 *
 * @param url the host application's base, with its context path if it has one
 * @param tokenVariable the environment variable from which each agent takes its bearer token
 */
public record PolicyServerEndpoint(URI url, String tokenVariable) {

    /** The URL path prefix in every policy server entry. */
    static final String PATH = "/hookbeans/hooks/";

    public PolicyServerEndpoint {
        // A token can be a valid variable name, and would then be printed and written to settings files.
        if (!tokenVariable.matches("[A-Za-z_]\\w*") || tokenVariable.matches(".*[A-Za-z\\d]{24}.*")) {
            throw new IllegalArgumentException("Give the name of the variable that holds the token, not the token.");
        }
        String scheme = ("" + url.getScheme()).toLowerCase(Locale.ROOT);
        if (url.getHost() == null || !scheme.matches("https?")) {
            throw new IllegalArgumentException("The URL must look like https://policy.example.com.");
        }
        if (url.getRawUserInfo() != null || url.getRawQuery() != null || url.getRawFragment() != null) {
            throw new IllegalArgumentException("The URL goes into settings files, so it takes no user, query or"
                    + " fragment. The token comes from " + tokenVariable + ".");
        }
        if (scheme.equals("http") && !url.getHost().matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]")) {
            throw new IllegalArgumentException(
                    "Over plain HTTP the token would reach " + url.getHost() + " unencrypted. Use https.");
        }
    }

    public static PolicyServerEndpoint at(String url, String tokenVariable) {
        try {
            return new PolicyServerEndpoint(
                    new URI(url.replaceFirst("(/hookbeans/hooks(/\\w*)?)?/*$", "")), tokenVariable);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("The URL must look like https://policy.example.com.", e);
        }
    }

    boolean isEncrypted() {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    /** Returns the URL for {@code subscription}. Its query determines how the server denies an unreadable payload. */
    String buildUrl(AgentProfile agent, EventSubscription subscription) {
        return url.toASCIIString() + PATH + agent.name() + "?event=" + subscription.event()
                + (subscription.guarded() ? "" : "&open");
    }
}
