package dev.hookbeans.agent;

import java.nio.file.Path;

/**
 * The reason why an agent does not run installed entries, and the fix, each as complete sentences.
 *
 * @param partial whether the agent still runs some of the entries
 */
public record Obstacle(String cause, String action, boolean partial) {

    public Obstacle(String cause, String action) {
        this(cause, action, false);
    }

    public static Obstacle disabledBy(String setting, Path file) {
        return new Obstacle("Hooks are switched off by " + setting + " in " + file + ".", "Remove that setting.");
    }

    @Override
    public String toString() {
        return cause + " " + action;
    }
}
