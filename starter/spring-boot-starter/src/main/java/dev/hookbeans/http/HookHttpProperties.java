package dev.hookbeans.http;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code hookbeans.http.*} properties.
 *
 * @param enabled Whether agents may post their events to this application's web server.
 * @param tokens Bearer tokens by caller. To rotate one, list the old and the new, separated by a comma. Without any,
 *     the host's Spring Security names the caller.
 * @param eventsPerSecond How many events one caller may send to one replica each second, on average.
 */
@ConfigurationProperties("hookbeans.http")
public record HookHttpProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue Map<String, List<String>> tokens,
        @DefaultValue("1000") int eventsPerSecond) {

    /** Omits the tokens. */
    @Override
    public String toString() {
        return "HookHttpProperties" + tokens.keySet();
    }
}
