package dev.hookbeans.component.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Discovers component files as Claude Code does, without parsing them, and reports misplaced ones. */
public final class ComponentScanner {

    public static final String SKILL_FILE = "SKILL.md";

    private final FileView files;
    private final String plugin;
    private final Map<Path, Finding> findings = new LinkedHashMap<>();
    private final Map<Path, ComponentFile> componentsByPath = new LinkedHashMap<>();
    private int entryCount;

    /** {@code plugin} is empty outside a plugin. */
    public ComponentScanner(FileView files, String plugin) {
        this.files = files;
        this.plugin = plugin;
    }

    /** The files discovered so far, without duplicates. */
    public List<ComponentFile> getComponentFiles() {
        return List.copyOf(componentsByPath.values());
    }

    /** The findings for unreadable directories, and for misplaced files that no later scan discovered. */
    public List<Finding> getFindings() {
        return findings.values().stream()
                .filter(finding ->
                        !componentsByPath.containsKey(finding.origin().file()))
                .toList();
    }

    /** Registers {@code file} as the component {@code name}. */
    public void addComponent(ComponentKind kind, Path file, String name) {
        componentsByPath.putIfAbsent(file, new ComponentFile(kind, file, plugin, name));
    }

    /** Registers the Markdown file at {@code path}, or the components in that directory. Other files are ignored. */
    public void scan(ComponentKind kind, Path path) {
        if (!files.isDirectory(path)) {
            if (kind != ComponentKind.SKILL && isMarkdown(path) && files.isFile(path)) {
                addComponent(kind, path, getBaseName(path));
            }
        } else if (kind == ComponentKind.SKILL) {
            scanSkills(path);
        } else {
            scanDirectory(kind, path, "", new HashSet<>());
        }
    }

    private void scanSkills(Path directory) {
        if (!plugin.isEmpty() && files.isFile(directory.resolve(SKILL_FILE))) {
            addComponent(ComponentKind.SKILL, directory.resolve(SKILL_FILE), getFileName(directory));
            return;
        }
        for (Path entry : listDirectory(directory)) {
            if (files.isFile(entry.resolve(SKILL_FILE))) {
                addComponent(ComponentKind.SKILL, entry.resolve(SKILL_FILE), getFileName(entry));
            } else if (files.isDirectory(entry)) {
                reportMisplacedSkills(directory, entry);
            } else if (isMarkdown(entry) && !getFileName(entry).matches("(?i)(readme|claude|agents)\\.md")) {
                reportMisplacedSkill(entry, directory, getBaseName(entry));
            }
        }
    }

    private void reportMisplacedSkills(Path skills, Path directory) {
        if (files.isDirectory(directory.resolve(".claude-plugin"))
                || getFileName(directory).startsWith(".")) {
            return;
        }
        for (Path entry : listDirectory(directory)) {
            if (getFileName(entry).equalsIgnoreCase(SKILL_FILE)) {
                reportMisplacedSkill(entry, skills, getFileName(directory));
            } else if (files.isFile(entry.resolve(SKILL_FILE))) {
                reportMisplacedSkill(entry.resolve(SKILL_FILE), skills, getFileName(entry));
            }
        }
    }

    private void reportMisplacedSkill(Path file, Path skills, String name) {
        findings.put(
                file,
                ComponentFindingType.COMPONENT_NEVER_FOUND.createFinding(
                        Origin.of(file),
                        "Claude Code never finds this skill: it looks only for " + getFileName(skills)
                                + "/<name>/SKILL.md.",
                        "Move it to " + getFileName(skills) + "/" + name + "/SKILL.md."));
    }

    private void scanDirectory(ComponentKind kind, Path directory, String prefix, Set<Path> ancestors) {
        Path realPath = files.toRealPath(directory);
        if (!ancestors.add(realPath)) {
            reportUnreadable(directory, "This link leads back to a directory that contains it.");
            return;
        }
        for (Path entry : listDirectory(directory)) {
            if (!files.isDirectory(entry)) {
                if (isMarkdown(entry)) {
                    addComponent(kind, entry, (kind == ComponentKind.OUTPUT_STYLE ? "" : prefix) + getBaseName(entry));
                }
            } else if (kind == ComponentKind.COMMAND && files.isFile(entry.resolve(SKILL_FILE))) {
                addComponent(kind, entry.resolve(SKILL_FILE), prefix + getFileName(entry));
            } else {
                scanDirectory(kind, entry, prefix + getFileName(entry) + ":", ancestors);
            }
        }
        ancestors.remove(realPath);
    }

    private List<Path> listDirectory(Path directory) {
        if (entryCount > Limits.FOLDER_ENTRIES) {
            return List.of();
        }
        try {
            List<Path> children = files.list(directory);
            entryCount += children.size();
            if (entryCount <= Limits.FOLDER_ENTRIES) {
                return children;
            }
            reportUnreadable(
                    directory, "The search stops here, at the limit of " + Limits.FOLDER_ENTRIES + " entries.");
        } catch (DocumentException e) {
            reportUnreadable(directory, e.reason());
        }
        return List.of();
    }

    private void reportUnreadable(Path directory, String reason) {
        findings.put(
                directory,
                ComponentFindingType.COMPONENT_UNREADABLE.createFinding(
                        Origin.of(directory), reason, "Fix or move the directory."));
    }

    private static boolean isMarkdown(Path file) {
        return getFileName(file).toLowerCase(Locale.ROOT).endsWith(".md");
    }

    private static String getBaseName(Path file) {
        String name = getFileName(file);
        return name.endsWith(".md") ? name.substring(0, name.length() - 3) : name;
    }

    private static String getFileName(Path path) {
        return String.valueOf(path.getFileName());
    }
}
