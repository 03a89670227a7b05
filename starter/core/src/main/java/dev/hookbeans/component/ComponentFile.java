package dev.hookbeans.component;

import java.nio.file.Path;

/**
 * The location of a component that has not been parsed yet.
 *
 * @param plugin the name of its plugin, or empty outside a plugin
 * @param name the name derived from the path, such as {@code git:push} for {@code commands/git/push.md}
 */
public record ComponentFile(ComponentKind kind, Path path, String plugin, String name) {

    public boolean isInPlugin() {
        return !plugin.isEmpty();
    }
}
