package dev.hookbeans.event.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The input of the Monitor tool, which watches a shell command or a WebSocket. A hook on {@link BashInput} receives the
 * command too.
 *
 * @param command null if {@code ws} is set
 * @param allowedDomains the hosts that a sandboxed command asks to reach
 */
@Tool("Monitor")
public record MonitorInput(
        @Nullable String command,
        @Nullable String description,
        @Nullable Long timeoutMs,
        List<String> allowedDomains,
        @Nullable WebSocket ws)
        implements ToolInput {

    public MonitorInput withCommand(String command) {
        return new MonitorInput(command, description, timeoutMs, allowedDomains, ws);
    }

    /** A WebSocket whose text frames are the events. */
    public record WebSocket(String url, List<String> protocols) {}
}
