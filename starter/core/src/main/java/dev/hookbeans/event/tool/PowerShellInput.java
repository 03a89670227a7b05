package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/**
 * The input of the PowerShell tool: a command.
 *
 * @param timeout in milliseconds
 */
@Tool("PowerShell")
public record PowerShellInput(
        String command,
        @Nullable String description,
        @Nullable Long timeout,
        boolean runInBackground) implements ToolInput {

    public PowerShellInput withCommand(String command) {
        return new PowerShellInput(command, description, timeout, runInBackground);
    }
}
