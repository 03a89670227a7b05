package dev.hookbeans.plugin;

import static dev.hookbeans.plugin.internal.PluginFindingType.*;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Resolves the paths that a manifest declares, and reports those that Claude Code does not load. */
final class ManifestPathResolver {

    private final Path root;
    private final FileView files;
    private final PluginFindingCollector collector;

    ManifestPathResolver(Path root, FileView files, PluginFindingCollector collector) {
        this.root = root;
        this.files = files;
        this.collector = collector;
    }

    /** Resolves the paths under {@code key}, without duplicates. Inline definitions are skipped. */
    List<Path> resolveAll(JsonSection owner, String key) {
        Set<Path> targets = new LinkedHashSet<>();
        for (JsonSection item : new JsonSection(owner.document(), owner.pointer() + "/" + key).getItems()) {
            resolvePath(item, key)
                    .filter(target -> !targets.add(target))
                    .ifPresent(_ -> collector.add(PLUGIN_PATH_REPEATED.createFinding(
                            item.getOrigin(), "This path is listed twice; it loads once.", "Remove it.")));
        }
        return List.copyOf(targets);
    }

    /** Resolves the path in {@code item}, declared under {@code key}. Reports a path that is invalid or missing. */
    Optional<Path> resolvePath(JsonSection item, String key) {
        String declaredPath = item.getJson().stringValue(null);
        if (declaredPath == null || (key.equals("mcpServers") && declaredPath.matches("https?://.*"))) {
            return Optional.empty();
        }
        String displayPath = "`" + declaredPath + "`";
        Optional<Path> resolved = resolveWithinRoot(root, declaredPath);
        if (!declaredPath.startsWith("./") && !(key.equals("skills") && declaredPath.equals("."))) {
            Finding finding = PLUGIN_PATH_INVALID.createFinding(
                    item.getOrigin(),
                    displayPath + " does not start with ./. " + PluginFindingCollector.NOT_LOADED_MESSAGE,
                    "Write it relative to the plugin's root, starting with ./.");
            collector.addFatal(
                    resolved.filter(files::exists).isPresent()
                            ? finding.withFix(() -> item.planReplacement("./" + declaredPath))
                            : finding);
            return resolved.filter(files::exists);
        }
        if (resolved.isEmpty()) {
            collector.add(PLUGIN_PATH_INVALID.createFinding(
                    item.getOrigin(),
                    displayPath + " is outside the plugin, so it is not loaded.",
                    "Move the target into the plugin, and write its path without `..`."));
            return Optional.empty();
        }
        Path target = resolved.get();
        String suffix = getRequiredSuffixRegex(key);
        if (!declaredPath.matches("(?s).*(" + suffix + ")")) {
            Finding finding = PLUGIN_PATH_INVALID.createFinding(
                    item.getOrigin(),
                    "`" + key + "` takes only files that end in "
                            + suffix.replace("\\", "").replace("|", " or ") + ". "
                            + PluginFindingCollector.NOT_LOADED_MESSAGE,
                    "List each file.");
            collector.addFatal(key.equals("agents") ? finding.withFix(() -> planAgentFileList(item, target)) : finding);
        } else if (!files.exists(target)) {
            collector.add(PLUGIN_PATH_MISSING.createFinding(
                    item.getOrigin(),
                    displayPath + " does not exist. The rest of the plugin loads.",
                    "Correct the path, or remove it."));
        } else if (key.equals("skills") && !files.isDirectory(target)) {
            Finding finding = PLUGIN_PATH_INVALID.createFinding(
                    item.getOrigin(),
                    displayPath + " is a file, so no skill is loaded from it.",
                    "Specify the directory that contains SKILL.md.");
            collector.add(
                    declaredPath.endsWith("/SKILL.md")
                            ? finding.withFix(() -> item.planReplacement(declaredPath.replaceFirst("SKILL\\.md$", "")))
                            : finding);
        } else {
            return resolved;
        }
        return Optional.empty();
    }

    /** Resolves {@code relative} against {@code root}. Empty if it is absolute, invalid or has a {@code ..} segment. */
    static Optional<Path> resolveWithinRoot(Path root, String relative) {
        try {
            Path target = root.resolve(relative).normalize();
            boolean hasParentSegment = relative.matches("(?s)(.*[/\\\\])?\\.\\.([/\\\\].*)?");
            return Optional.of(target)
                    .filter(path -> !hasParentSegment
                            && path.startsWith(root)
                            && !Path.of(relative).isAbsolute());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    /** Formats {@code file} as a manifest path: relative to {@code root}, with {@code ./} and forward slashes. */
    static String toManifestPath(Path root, Path file) {
        return "./" + root.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static String getRequiredSuffixRegex(String key) {
        return switch (key) {
            case "types" -> "\\.d\\.ts";
            case "agents" -> "\\.md";
            case "hooks", "lspServers", "monitors", "experimental/monitors" -> "\\.json";
            case "mcpServers" -> "\\.json|\\.mcpb|\\.dxt";
            default -> "";
        };
    }

    /** Plans to replace a directory in {@code agents}, which accepts only files, with the agent files in it. */
    private EditPlan planAgentFileList(JsonSection item, Path directory) {
        ComponentScanner scanner = new ComponentScanner(files, "plugin");
        scanner.scan(ComponentKind.AGENT, directory);
        List<String> paths = scanner.getComponentFiles().stream()
                .map(file -> toManifestPath(root, file.path()))
                .toList();
        JsonSection agents = new JsonSection(item.document(), item.pointer().replaceFirst("/\\d+$", ""));
        return paths.isEmpty() || agents.getItems().size() > 1 ? EditPlan.none() : agents.planReplacement(paths);
    }
}
