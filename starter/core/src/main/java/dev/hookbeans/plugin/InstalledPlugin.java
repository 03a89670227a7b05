package dev.hookbeans.plugin;

import dev.hookbeans.document.FileView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A plugin that is installed for a session, whether enabled or not. */
public final class InstalledPlugin {

    private final String id;
    private final JsonNode installRecord;
    private final Path directory;
    private final boolean enabled;
    private final Marketplace.@Nullable Entry entry;

    InstalledPlugin(
            String id, JsonNode installRecord, Path directory, boolean enabled, Marketplace.@Nullable Entry entry) {
        this.id = id;
        this.installRecord = installRecord;
        this.directory = directory;
        this.enabled = enabled;
        this.entry = entry;
    }

    /** The plugin's key in {@code enabledPlugins}: {@code name@marketplace}. */
    public String id() {
        return id;
    }

    public String name() {
        return id.replaceFirst("@[^@]*$", "");
    }

    public String marketplace() {
        return id.substring(id.lastIndexOf('@') + 1);
    }

    /** The installation scope: {@code user}, {@code project}, {@code local} or {@code managed}. */
    public String scope() {
        return installRecord.path("scope").stringValue("user");
    }

    /** The version that was recorded at installation. */
    public Optional<String> version() {
        return installRecord.path("version").stringValueOpt();
    }

    public boolean isEnabled() {
        return enabled;
    }

    /** The directory that a session reads: the source for a local marketplace, otherwise the cached copy. */
    public Path folder() {
        return directory;
    }

    /** Whether {@link #folder()} is Claude Code's cached copy, which an update overwrites. */
    public boolean isCachedCopy() {
        return InstalledPlugins.parsePath(installRecord.path("installPath")).equals(Optional.of(directory));
    }

    /** The plugin's source directory, if it is inside its marketplace's directory. */
    public Optional<Path> sourceDirectory() {
        return Optional.ofNullable(entry).flatMap(Marketplace.Entry::directory).filter(Files::isDirectory);
    }

    public PluginLayout scan() {
        return scan(FileView.disk());
    }

    /** Reads the plugin's layout, including the components that its marketplace entry declares. */
    public PluginLayout scan(FileView files) {
        return entry == null ? Plugin.scan(directory, files) : entry.scan(directory, files);
    }

    /** Returns the relative paths of the files that differ between {@link #folder()} and {@code source}. */
    public List<String> findFilesDifferingFrom(Path source) {
        List<String> differing = new ArrayList<>();
        PluginFileScanner.listFiles(source).forEach((path, file) -> {
            try {
                if (Files.mismatch(file, directory.resolve(path)) >= 0) {
                    differing.add(path);
                }
            } catch (IOException _) {
                differing.add(path);
            }
        });
        // Claude Code adds hidden files and dependencies to its copy. Any other extra file was deleted from the source.
        PluginFileScanner.listFiles(directory).keySet().stream()
                .filter(path -> !path.matches("(?s)(.*/)?(\\.|node_modules/|__pycache__/).*")
                        && Files.notExists(source.resolve(path)))
                .forEach(differing::add);
        return differing;
    }

    @Override
    public String toString() {
        return id + " in " + directory;
    }
}
