package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import java.nio.file.Path;

/**
 * The locations of an agent's hook configuration.
 *
 * @param environmentVariable the environment variable that overrides the user directory; empty if there is none
 * @param variableIsParent whether that variable names the parent of the user directory
 * @param userDirectory the user directory, relative to the home directory
 * @param projectDirectory the directory relative to a project root; empty if the agent has none
 * @param hookFile the hook file, relative to either directory
 */
record AgentDirectories(
        String environmentVariable,
        boolean variableIsParent,
        String userDirectory,
        String projectDirectory,
        String hookFile) {

    Path resolveUserDirectory(UserEnvironment environment) {
        return environment
                .folder(environmentVariable)
                .map(overrideDirectory ->
                        variableIsParent ? overrideDirectory.resolve(userDirectory) : overrideDirectory)
                .orElseGet(() -> environment.home().resolve(userDirectory));
    }
}
