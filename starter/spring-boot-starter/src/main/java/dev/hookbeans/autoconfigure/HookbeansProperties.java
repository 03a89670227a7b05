package dev.hookbeans.autoconfigure;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code hookbeans.*} properties.
 *
 * @param timeout How long one hook may take, unless its annotation says otherwise.
 * @param stopBlockLimit How often in a row hooks may keep the model from stopping.
 * @param reportOnly Whether the decisions of all hooks are only recorded, and not sent to the agent.
 */
@ConfigurationProperties("hookbeans")
public record HookbeansProperties(
        @DefaultValue("10s") Duration timeout,
        @DefaultValue("3") int stopBlockLimit,
        @DefaultValue("false") boolean reportOnly,
        @DefaultValue Project project,
        @DefaultValue Listener listener,
        @DefaultValue Store store) {

    public HookbeansProperties {
        if (timeout.toMillis() <= 0 || stopBlockLimit < 0) {
            throw new IllegalArgumentException(
                    "hookbeans.timeout must be positive and hookbeans.stop-block-limit must not be negative, but were "
                            + timeout + " and " + stopBlockLimit + ".");
        }
    }

    /**
     * The project outside any event.
     *
     * @param dir Directory of the project that ClaudeProject represents outside hooks and event listeners. By default,
     *     the working directory.
     */
    public record Project(@Nullable Path dir) {

        /**
         * Lets the binder ignore a value of {@code hookbeans.project} itself. That is a parameter of the Maven goal
         * {@code hookbeans:install}, and Maven passes it on to the application's tests.
         */
        public static Project valueOf(String ignored) {
            return new Project(null);
        }
    }

    /**
     * The loopback listener that relays call.
     *
     * @param enabled Whether the application also answers relays when it runs as usual, for instance in a debugger.
     * @param idleTimeout How long an application that a relay started stays without an event.
     * @param jvmOptions Further options for the JVM that a relay starts.
     * @param variables Names of environment variables that hooks get from the calling session, besides PATH,
     *     JAVA_HOME, USER, LOGNAME, TZ and TMPDIR.
     */
    public record Listener(
            @DefaultValue("false") boolean enabled,
            @DefaultValue("2h") Duration idleTimeout,
            @DefaultValue List<String> jvmOptions,
            @DefaultValue List<String> variables) {

        public Listener {
            for (String name : variables) {
                if (!name.matches("[A-Za-z_]\\w*")) {
                    throw new IllegalArgumentException("'" + name + "' is not the name of an environment variable.");
                }
            }
        }
    }

    /**
     * Session state and the journal.
     *
     * @param url JDBC URL of the store. By default, SQLite in the state directory.
     * @param dataSource Name of a PostgreSQL DataSource bean to use instead of a URL.
     * @param sessionIdle How long a session's state outlives its last use.
     * @param journalAge How long a journal entry is kept.
     * @param journalEntries How many journal entries are kept.
     * @param payloadAge How long a recorded payload is kept.
     */
    public record Store(
            @Nullable String url,
            @Nullable String dataSource,
            @DefaultValue("7d") Duration sessionIdle,
            @DefaultValue("30d") Duration journalAge,
            @DefaultValue("1000000") long journalEntries,
            @DefaultValue("1d") Duration payloadAge) {}
}
