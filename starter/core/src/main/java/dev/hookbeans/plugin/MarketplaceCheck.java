package dev.hookbeans.plugin;

import static dev.hookbeans.plugin.internal.PluginFindingType.*;

import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.settings.Settings;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Validates a marketplace catalog, and that each entry is consistent with its plugin directory. */
final class MarketplaceCheck {

    private static final String REJECTED = "Claude Code's validator rejects the marketplace.";

    private final Marketplace marketplace;
    private final JsonSection section;
    private final FileView files;
    private final FindingCollector collector;
    private final PluginFindingCollector entryFindings = new PluginFindingCollector();

    MarketplaceCheck(Marketplace marketplace, JsonSection section, FileView files) {
        this.marketplace = marketplace;
        this.section = section;
        this.files = files;
        this.collector = new FindingCollector(section.document());
    }

    List<Finding> check() {
        checkSchema(PluginSchemas.MARKETPLACE, section, MARKETPLACE_INVALID);
        collector.addDuplicates(PLUGIN_DUPLICATE_KEY, "");
        checkName(section);
        if (marketplace.description().isEmpty()) {
            collector.add(MARKETPLACE_INCOMPLETE, "", "The marketplace has no `description`.", "Add a `description`.");
        }
        if (marketplace.entries().isEmpty()) {
            collector.add(MARKETPLACE_INCOMPLETE, "/plugins", "The marketplace lists no plugin.", "Add an entry.");
        }
        Set<String> names = new HashSet<>();
        for (Marketplace.Entry entry : marketplace.entries()) {
            JsonSection target = entry.getSection();
            if (!target.getJson().isObject()) {
                continue;
            }
            ManifestCheck.checkMarketplaceEntry(target, entryFindings);
            checkName(target);
            if (!entry.name().isEmpty() && !names.add(entry.name())) {
                collector.add(
                        MARKETPLACE_NAME_TAKEN,
                        target.getChild("name").pointer(),
                        "An earlier entry is also called `" + entry.name() + "`, so this one cannot be installed.",
                        "Rename or remove one of them.");
            }
            if (entry.source() instanceof PluginSource.Folder source) {
                checkDirectorySource(entry, source.path());
            } else if (target.getJson().path("source").isObject()) {
                checkRemoteSource(target.getChild("source"), entry.source());
            }
        }
        return Stream.concat(collector.getFindings().stream(), entryFindings.getFindings().stream())
                .toList();
    }

    private void checkName(JsonSection owner) {
        String name = owner.getJson().path("name").stringValue("");
        if (!name.isEmpty() && !ManifestCheck.INSTALLABLE_NAME.matcher(name).matches()) {
            collector.add(
                    PLUGIN_NAME_INVALID,
                    owner.getChild("name").pointer(),
                    "Nothing can be installed under the name `" + name + "`.",
                    "Use letters, digits and hyphens.");
        }
    }

    private void checkDirectorySource(Marketplace.Entry entry, String path) {
        String pointer = entry.getSection().getChild("source").pointer();
        Path directory = entry.directory().orElse(null);
        if (directory == null) {
            String message = "`" + path + "` is not a path inside the marketplace, so the plugin cannot be installed.";
            String action =
                    "Write it relative to the directory that contains .claude-plugin, starting with ./ and without `..`.";
            boolean fixableByPrefix = ManifestPathResolver.resolveWithinRoot(marketplace.root(), path)
                    .filter(files::isDirectory)
                    .isPresent();
            collector.add(
                    MARKETPLACE_SOURCE_INVALID,
                    pointer,
                    message,
                    action,
                    edit -> fixableByPrefix ? edit.set(pointer, "./" + path) : edit);
        } else if (!files.isDirectory(directory)) {
            collector.add(
                    MARKETPLACE_SOURCE_INVALID,
                    pointer,
                    "The directory `" + path + "` does not exist, so the plugin cannot be installed.",
                    "Correct the path, or remove the entry.");
        } else if (files.isFile(directory.resolve(PluginManifest.PATH))) {
            new PluginFindingCollector()
                    .readJson(files, directory.resolve(PluginManifest.PATH), PLUGIN_MANIFEST_UNREADABLE, "")
                    .ifPresent(manifest -> checkVersionsMatch(entry.getSection().getChild("version"), manifest));
        }
    }

    private void checkVersionsMatch(JsonSection entryVersion, JsonDocument manifest) {
        JsonNode manifestVersion = manifest.at("/version");
        if (manifestVersion.isString()
                && entryVersion.getJson().isString()
                && !manifestVersion.equals(entryVersion.getJson())) {
            collector.add(
                    MARKETPLACE_ENTRY_DIFFERS,
                    entryVersion.pointer(),
                    "The entry declares version " + entryVersion.getJson() + ", but the manifest's " + manifestVersion
                            + " takes precedence.",
                    "Use the same version in both, or remove one.");
        }
    }

    private void checkRemoteSource(JsonSection source, PluginSource kind) {
        if (kind instanceof PluginSource.Unknown
                && source.getJson().path("source").isString()) {
            collector.add(
                    PLUGIN_UNKNOWN_FIELD,
                    source.getChild("source").pointer(),
                    "Claude Code " + Settings.clientVersion()
                            + " does not know this kind of source, and cannot install the plugin.",
                    "Use github, url, git-subdir, npm, archive or command, unless it is meant for a newer Claude Code version.");
            return;
        }
        checkSchema(PluginSchemas.SOURCE, source, MARKETPLACE_SOURCE_INVALID);
        if (!source.getJson().path("sha").stringValue("0".repeat(40)).matches("[0-9a-f]{40}")) {
            collector.add(
                    MARKETPLACE_SOURCE_INVALID,
                    source.getChild("sha").pointer(),
                    "`sha` is not a full commit id. " + REJECTED,
                    "Write all 40 characters, in lower case.");
        }
        if (kind instanceof PluginSource.Archive archive && !archive.url().startsWith("https://")) {
            collector.add(
                    MARKETPLACE_SOURCE_INVALID,
                    source.getChild("url").pointer(),
                    "An archive must be fetched over HTTPS. " + REJECTED,
                    "Use an https:// address.");
        }
    }

    private void checkSchema(JsonSchemaNode schema, JsonSection target, FindingType findingType) {
        for (JsonSchemaNode.Violation violation : schema.check(target.getJson(), target.pointer())) {
            boolean invalid = violation.isInvalid();
            collector.add(
                    invalid ? findingType : PLUGIN_UNKNOWN_FIELD, violation, invalid ? REJECTED : "It has no effect.");
        }
    }
}
