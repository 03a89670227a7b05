package dev.hookbeans.harness.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.harness.internal.pack.Pack;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Plans the installation of the {@code /harness} command and the packs' skills in {@code .claude/skills}, where Claude
 * Code discovers them and any agent can read them without a permission prompt. {@link SkillCopy} distinguishes their
 * files from the user's.
 */
final class SkillInstaller {

    private static final String COMMAND_NAME = "harness";

    private static final String COMMAND_TEXT = """
            ---
            name: harness
            description: Switch the Hookbeans harness on or off in this project
            argument-hint: on | off | status
            disable-model-invocation: true
            ---
            A hook answers this command before it reaches you, so that hook is not running. Change nothing. Tell the
            user to check `hookbeans hooks status`, and to run `hookbeans hooks install` if nothing is wired.
            """;

    private final HarnessProject project;

    SkillInstaller(HarnessProject project) {
        this.project = project;
    }

    static Path resolveSkillsDirectory(Path root) {
        return root.resolve(".claude/skills");
    }

    /**
     * Returns whether a directory such as {@code .claude} defines a {@code /harness} that the harness did not write.
     */
    static boolean hasCustomCommand(Path claudeDirectory) {
        Path skill = claudeDirectory.resolve("skills/harness");
        return Files.exists(claudeDirectory.resolve("commands/harness.md"))
                || (Files.exists(skill.resolve("SKILL.md")) && !SkillCopy.isCopy(skill));
    }

    /**
     * Returns false if a symbolic link, which any checkout can contain, resolves {@code path} to outside {@code root}.
     */
    static boolean resolvesWithin(Path root, Path path) {
        Path existing = path;
        while (!existing.equals(root) && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.resolveSibling("");
        }
        try {
            return existing.equals(root) || existing.toRealPath().startsWith(root.toRealPath());
        } catch (IOException _) {
            return false;
        }
    }

    /** The directories of {@code .claude/skills} that the harness wrote. */
    static List<Path> findCopies(Path root) {
        Path skills = resolveSkillsDirectory(root);
        return Stream.ofNullable(resolvesWithin(root, skills) ? skills.toFile().list() : null)
                .flatMap(Arrays::stream)
                .sorted()
                .map(skills::resolve)
                .filter(SkillCopy::isCopy)
                .toList();
    }

    /** Plans to install the active packs' skills if the harness is on, and to remove all other copies. */
    EditPlan planUpdate() {
        Path skills = resolveSkillsDirectory(project.getRoot());
        Map<String, Path> sources = project.isOn() ? indexSkills(project.getActivePacks()) : Map.of();
        Set<String> names = new TreeSet<>(sources.keySet());
        if (project.isOn() && !resolvesWithin(project.getRoot(), skills)) {
            throw new DocumentException.Read(
                    skills, "The path resolves outside the project, so no skills are installed there.");
        }
        if (project.isOn() && !project.hasCustomCommand()) {
            names.add(COMMAND_NAME);
        }
        List<EditPlan> plans = new ArrayList<>();
        names.forEach(name -> plans.add(openCopy(skills.resolve(name), sources).planInstall()));
        for (Path directory : findCopies(project.getRoot())) {
            if (!names.contains(String.valueOf(directory.getFileName()))) {
                plans.add(openCopy(directory, indexSkills(project.getPacks())).planRemoval());
            }
        }
        return EditPlan.all(plans);
    }

    List<Path> findUserFiles() {
        return findCopies(project.getRoot()).stream()
                .flatMap(directory -> openCopy(directory, indexSkills(project.getPacks())).findUserFiles().stream())
                .toList();
    }

    /** Maps each skill name to its source directory. If two packs use the same name, the first wins. */
    private static Map<String, Path> indexSkills(List<Pack> packs) {
        Map<String, Path> sources = new HashMap<>();
        packs.forEach(pack -> pack.skills().forEach(sources::putIfAbsent));
        return sources;
    }

    private static SkillCopy openCopy(Path directory, Map<String, Path> sources) {
        String name = String.valueOf(directory.getFileName());
        if (name.equals(COMMAND_NAME) && !sources.containsKey(name)) {
            return new SkillCopy(directory, Map.of("SKILL.md", COMMAND_TEXT.getBytes(StandardCharsets.UTF_8)));
        }
        Map<String, byte[]> contents = new TreeMap<>();
        Path source = sources.get(name);
        if (source != null) {
            SkillCopy.listFiles(source).forEach((path, file) -> {
                if (SkillCopy.isComparable(file) && !path.equals(SkillCopy.MANIFEST) && path.matches(".+")) {
                    contents.put(path, TextFile.read(file).bytes());
                }
            });
        }
        return new SkillCopy(directory, contents);
    }
}
