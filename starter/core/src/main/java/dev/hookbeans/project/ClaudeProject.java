package dev.hookbeans.project;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Command;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.OutputStyle;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.instructions.Instructions;
import dev.hookbeans.mcp.McpServers;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The configuration that Claude Code loads when started in one directory. Results are cached and reloaded when a source
 * file changes, so call the accessors each time instead of storing their results. An invalid file produces findings,
 * never an exception. Thread-safe.
 */
public interface ClaudeProject {

    /** A group of cached results, for {@link #invalidate(Part)}. */
    enum Part {
        SETTINGS,
        MCP_SERVERS,
        PLUGINS,
        COMPONENTS,
        TRUST
    }

    /** Creates the project at {@code root}. Files are read lazily. */
    static ClaudeProject of(Path root, UserEnvironment environment) {
        return of(root, environment, Optional.empty());
    }

    /** The project as seen by a session that is started with {@code --settings overlay}. */
    static ClaudeProject of(Path root, UserEnvironment environment, Optional<Path> overlay) {
        return new CachingProject(
                root.toAbsolutePath().normalize(), environment, overlay, Optional.empty(), FileView.disk());
    }

    /** The directory in which the agent is started. */
    Path root();

    /** The environment that locates the user and managed configuration files. */
    UserEnvironment environment();

    /** The settings of all scopes, merged. */
    Settings settings();

    /**
     * Returns the file to which settings of {@code scope} are saved, whether it exists or not.
     *
     * @throws IllegalArgumentException if {@code scope} is {@code PLUGIN}, or is {@code OVERLAY} without an overlay
     *     file
     */
    SettingsFile settings(SettingsScope scope);

    /** The MCP servers of all scopes and plugins, with their status. */
    McpServers mcpServers();

    /** The plugins installed for this user and project, and their marketplaces. Their components are not parsed. */
    InstalledPlugins installedPlugins();

    /** The plugins that a session loads, by their key in {@code enabledPlugins}. */
    Map<String, Plugin> plugins();

    /** The plugin at {@link #root()} or at {@link #withPluginRoot}, if any. Its components and servers count as loaded. */
    Optional<Plugin> plugin();

    /** The skills, commands, agents, output styles and rules of all scopes and plugins. */
    ComponentRegistry components();

    /** The CLAUDE.md files, rules and AGENTS.md files of all scopes, with their imports. */
    Instructions instructions();

    /** Finds a skill by its invocation name, such as {@code review} or {@code my-plugin:review}. */
    Optional<Skill> skill(String name);

    Optional<Command> command(String name);

    Optional<Subagent> agent(String name);

    Optional<OutputStyle> outputStyle(String name);

    /** Whether the user has accepted the trust dialog for this directory. Project allow rules apply only after that. */
    boolean isTrusted();

    /** Returns a view of the project in which {@code file} has the content {@code text}. Nothing is written. */
    ClaudeProject withUnsaved(Path file, String text);

    /** Returns a view of the project with {@code plan} applied. Nothing is written. */
    ClaudeProject withUnsaved(EditPlan plan);

    /** The files as this project sees them, unsaved changes included. A check reads through this view. */
    FileView files();

    /**
     * Clears all cached results. Use it if a change must be visible immediately, or left a file's modification time and
     * size unchanged.
     */
    void invalidate();

    /** Clears the cached results of {@code part}. Results that are derived from it are reloaded if it has changed. */
    void invalidate(Part part);

    /**
     * Returns a view in which {@link #plugin()} is the one at {@code pluginRoot}, as in a session that is started with
     * {@code --plugin-dir}. A relative path is resolved against {@link #root()}.
     */
    ClaudeProject withPluginRoot(Path pluginRoot);
}
