package dev.hookbeans.plugin.internal;

import static dev.hookbeans.document.Severity.ERROR;
import static dev.hookbeans.document.Severity.INFO;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/** The finding types for plugins, marketplaces and installation records. */
public enum PluginFindingType implements FindingType {
    PLUGIN_MANIFEST_UNREADABLE(ERROR, "The manifest is not JSON, so the plugin does not load."),
    PLUGIN_MANIFEST_INVALID(ERROR, "A manifest field is missing or has the wrong type."),
    PLUGIN_MANIFEST_INCOMPLETE(WARNING, "The manifest lacks a version, a description or an author."),
    PLUGIN_UNKNOWN_FIELD(WARNING, "A field that Claude Code does not read, or reads only at another location."),
    PLUGIN_DUPLICATE_KEY(WARNING, "A key appears twice, and only the last counts."),
    PLUGIN_NAME_INVALID(ERROR, "The name is invalid, or is reserved for Anthropic."),
    PLUGIN_NAME_UNUSUAL(WARNING, "The name is not kebab-case, or suggests an official Anthropic plugin."),
    PLUGIN_PATH_INVALID(ERROR, "A component path lacks ./, has the wrong kind of target, or leaves the plugin."),
    PLUGIN_PATH_MISSING(ERROR, "A component path does not exist."),
    PLUGIN_PATH_REPEATED(INFO, "A path is listed twice, or is loaded without being listed."),
    PLUGIN_FILE_UNLISTED(WARNING, "A file is in a default directory that the manifest's own list replaces."),
    PLUGIN_FILE_MISPLACED(WARNING, "A file or directory is at a path that Claude Code does not read."),
    PLUGIN_CONFIG_INVALID(ERROR, "A hooks, MCP, language server or monitor file is rejected."),
    PLUGIN_CONFIG_CONFLICT(WARNING, "Two servers have the same name, and one is ignored."),
    PLUGIN_REFERENCE_UNKNOWN(WARNING, "A channel or a placeholder names something that the plugin does not define."),
    MARKETPLACE_INVALID(ERROR, "The marketplace file is not JSON, or a field is missing or has the wrong type."),
    MARKETPLACE_INCOMPLETE(WARNING, "The marketplace has no description or no plugins."),
    MARKETPLACE_NAME_TAKEN(ERROR, "Two entries have the same name."),
    MARKETPLACE_SOURCE_INVALID(ERROR, "An entry's source is malformed, leaves the marketplace or does not exist."),
    MARKETPLACE_ENTRY_CONFLICT(
            ERROR, "An entry with strict set to false lists components although the plugin has a manifest."),
    MARKETPLACE_ENTRY_DIFFERS(WARNING, "An entry's version is overridden by the plugin's manifest."),
    INSTALL_RECORD_UNREADABLE(ERROR, "Claude Code's record of plugins or marketplaces cannot be read.");

    private final Severity severity;
    private final String summary;

    PluginFindingType(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public String summary() {
        return summary;
    }
}
