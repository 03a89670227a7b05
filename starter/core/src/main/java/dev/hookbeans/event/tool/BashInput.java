package dev.hookbeans.event.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The input of the Bash tool: a shell command.
 *
 * @param timeout in milliseconds
 */
@Tool("Bash")
public record BashInput(
        String command,
        @Nullable String description,
        @Nullable Long timeout,
        boolean runInBackground,
        @JsonProperty("dangerouslyDisableSandbox") boolean dangerouslyDisableSandbox)
        implements ToolInput {
    public BashInput withCommand(String command) {
        return new BashInput(command, description, timeout, runInBackground, dangerouslyDisableSandbox);
    }

    public BashInput withTimeout(Long timeout) {
        return new BashInput(command, description, timeout, runInBackground, dangerouslyDisableSandbox);
    }
}
