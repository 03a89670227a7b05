package dev.hookbeans.plugin;

import dev.hookbeans.component.Skill;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plans changes to a plugin directory. */
public final class PluginEdits {

    private static final Pattern LAST_NUMBER = Pattern.compile("(\\d{1,18})(\\D*)$");

    private PluginEdits() {}

    /**
     * Plans to create a plugin with one example skill.
     *
     * @throws InvalidPluginException if Claude Code would reject {@code name}
     */
    public static EditPlan create(Path directory, String name, String description, String author) {
        PluginBuilder plugin = Plugin.named(name).version("0.1.0");
        if (!description.isBlank()) {
            plugin.description(description);
        }
        if (!author.isBlank()) {
            plugin.author(author);
        }
        plugin.add(Skill.named("hello")
                .description("Greets the user. Use it to see that the plugin is loaded.")
                .body("Say hello, and name the plugin that this skill comes from.\n"));
        // No ledger: the user maintains these files, so a sync must never replace them.
        return plugin.buildValidated().write(directory);
    }

    /**
     * Plans to change the name in the manifest. The directory is not renamed.
     *
     * @throws InvalidPluginException if Claude Code would reject {@code name}
     */
    public static EditPlan rename(Path directory, String name) {
        Plugin.named(name).buildValidated();
        return readManifest(directory).edit().set("/name", name).plan();
    }

    /** Plans to increment the last number of the version. Installed copies update only when the version changes. */
    public static EditPlan bumpVersion(Path directory) {
        JsonDocument manifest = readManifest(directory);
        String[] version = manifest.at("/version").stringValue("").split("\\+", 2);
        Matcher last = LAST_NUMBER.matcher(version[0]);
        String next = last.find() ? last.replaceFirst((Long.parseLong(last.group(1)) + 1) + "$2") : "0.1.0";
        JsonEdit edit = manifest.edit();
        if (!manifest.root().has("name")) {
            edit.set("/name", Plugin.scan(directory).name());
        }
        return edit.set("/version", next).plan();
    }

    /**
     * Plans to delete every file of a plugin, and the directories that become empty.
     *
     * @throws DocumentException if the directory is not a plugin, is also a repository, project or marketplace, or is
     *     or contains a symbolic link
     */
    public static EditPlan delete(Path directory) {
        Path root = directory.toAbsolutePath().normalize();
        if (!PluginLayout.isPlugin(root, FileView.disk())) {
            throw new DocumentException.Write(root, "This directory is not a plugin.");
        }
        if (Stream.of(".git", ".claude", Marketplace.PATH).map(root::resolve).anyMatch(Files::exists)) {
            throw new DocumentException.Write(
                    root, "This plugin is also a repository, project or marketplace. Delete it manually.");
        }
        Collection<Path> files = PluginFileScanner.listFiles(root).values();
        Path real = FileView.disk().toRealPath(root);
        if (Files.isSymbolicLink(root)
                || files.stream()
                        .anyMatch(file ->
                                !FileView.disk().toRealPath(file).equals(real.resolve(root.relativize(file))))) {
            throw new DocumentException.Write(root, "This plugin is or has a symbolic link. Delete it manually.");
        }
        List<Path> directories = files.stream()
                .flatMap(file -> Stream.iterate(
                        file.getParent(), ancestor -> ancestor != null && ancestor.startsWith(root), Path::getParent))
                .distinct()
                .toList();
        return EditPlan.all(
                        files.stream().map(file -> TextFile.read(file).delete()).toList())
                .pruning(directories);
    }

    private static JsonDocument readManifest(Path directory) {
        return JsonDocument.read(directory.resolve(PluginManifest.PATH));
    }
}
