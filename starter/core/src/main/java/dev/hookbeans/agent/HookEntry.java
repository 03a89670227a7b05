package dev.hookbeans.agent;

import dev.hookbeans.event.Matcher;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A command hook to install in an agent's configuration, with Claude Code's event and tool names.
 *
 * @param timeout null for the agent's default
 * @param failsClosed whether the agent should deny the call when the command fails, if it supports that
 * @param post an HTTP endpoint that replaces {@code command}; only for agents and events that support HTTP hooks
 */
public record HookEntry(
        String event,
        Matcher matcher,
        CommandLines command,
        @Nullable Duration timeout,
        boolean failsClosed,
        @Nullable HttpTarget post) {

    /** A URL for the agent to post the event to, with the bearer token in that environment variable. */
    public record HttpTarget(String url, String tokenVariable) {}

    public HookEntry(
            String event, Matcher matcher, CommandLines command, @Nullable Duration timeout, boolean failsClosed) {
        this(event, matcher, command, timeout, failsClosed, null);
    }

    public HookEntry {
        if (!matcher.isValid()) {
            throw new IllegalArgumentException(
                    "The matcher '" + matcher + "' is neither names nor a regular expression.");
        }
        if (timeout != null && (timeout.toMillis() <= 0 || timeout.toMillis() > Integer.MAX_VALUE)) {
            throw new IllegalArgumentException("timeout must be between 1 and " + Integer.MAX_VALUE + " ms, but was "
                    + timeout.toMillis() + " ms");
        }
    }
}
