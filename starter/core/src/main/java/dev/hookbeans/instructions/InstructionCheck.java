package dev.hookbeans.instructions;

import static dev.hookbeans.instructions.internal.InstructionFindingType.IMPORT_AWAITS_APPROVAL;
import static dev.hookbeans.instructions.internal.InstructionFindingType.IMPORT_CYCLE;
import static dev.hookbeans.instructions.internal.InstructionFindingType.IMPORT_SKIPPED;
import static dev.hookbeans.instructions.internal.InstructionFindingType.IMPORT_UNRESOLVED;
import static dev.hookbeans.instructions.internal.InstructionFindingType.INSTRUCTIONS_LARGE;
import static dev.hookbeans.instructions.internal.InstructionFindingType.INSTRUCTIONS_NEVER_LOADED;
import static dev.hookbeans.instructions.internal.InstructionFindingType.INSTRUCTIONS_SUPERSEDED;
import static dev.hookbeans.instructions.internal.InstructionFindingType.INSTRUCTIONS_TRUNCATED;

import dev.hookbeans.component.internal.ComponentFindingType;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reports the instructions that do not reach the model. */
final class InstructionCheck {

    private static final int LARGE_FILE_CHARACTERS = 40_000;
    private static final Pattern PATH_WITH_SPACES = Pattern.compile("@([^\\s@]{1,200} [^@\\n]{0,200}?\\.\\w{1,8})\\b");

    private static final Pattern PATHS_KEY = Pattern.compile("(?m)^paths:");

    private final Path root;
    private final FileView files;
    private final List<Finding> findings = new ArrayList<>();

    InstructionCheck(Path root, FileView files) {
        this.root = root;
        this.files = files;
    }

    List<Finding> check(List<InstructionFile> loadedFiles) {
        Set<Path> loadedPaths =
                loadedFiles.stream().map(file -> files.toRealPath(file.path())).collect(Collectors.toSet());
        for (InstructionFile file : loadedFiles) {
            checkSize(file);
            if (file.kind() == InstructionFile.Kind.CLAUDE_MD
                    && PATHS_KEY.matcher(Markdown.parse(file.file()).header()).find()) {
                findings.add(ComponentFindingType.FRONTMATTER_WRONG_KEY.createFinding(
                        Origin.of(file.path()),
                        "Claude Code does not read `paths` in CLAUDE.md, so the file is always loaded.",
                        "Move the file to .claude/rules."));
            }
            file.imports().stream()
                    .filter(each -> each.status() == InstructionImport.Status.CYCLE
                            || !loadedPaths.contains(files.toRealPath(each.path())))
                    .forEach(each -> checkImport(file, each));
        }
        checkUnloadedFiles(loadedPaths);
        return findings;
    }

    /** Returns the path of an existing file that starts at the {@code @} at {@code origin} and has unescaped spaces. */
    static Optional<String> findPathWithSpaces(TextFile file, Origin origin, Path directory, FileView files) {
        Matcher path = PATH_WITH_SPACES.matcher(file.text());
        try {
            return path.region(file.offset(origin), file.text().length()).lookingAt()
                            && files.isFile(directory.resolve(path.group(1)))
                    ? Optional.of(path.group(1))
                    : Optional.empty();
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private void checkImport(InstructionFile file, InstructionImport reference) {
        switch (reference.status()) {
            case MISSING -> reportMissing(file, reference);
            case DIRECTORY -> {
                // Inside a sentence, a directory reference is not an intended import.
                if (reference.origin().column() == 1) {
                    reportSkippedImport(IMPORT_SKIPPED, reference, "it is a directory", "Import each of its files.");
                }
            }
            case UNSUPPORTED_TYPE ->
                reportSkippedImport(
                        IMPORT_SKIPPED,
                        reference,
                        "its extension is not one of the supported text types",
                        "Rename the file to end in .md or .txt, or tell the agent to read it.");
            case TOO_DEEP ->
                reportSkippedImport(
                        IMPORT_SKIPPED,
                        reference,
                        "imports nest at most " + InstructionLoader.MAX_IMPORT_DEPTH + " levels deep",
                        "Import it from a file nearer to CLAUDE.md.");
            case CYCLE ->
                reportSkippedImport(
                        IMPORT_CYCLE,
                        reference,
                        "that file is already being imported, which is a cycle",
                        "Remove the import.");
            case UNAPPROVED ->
                reportSkippedImport(
                        IMPORT_AWAITS_APPROVAL,
                        reference,
                        "it is outside the project, and external imports are not approved on this machine",
                        "Start Claude Code here once, and approve external imports.");
            case LOADED, ALREADY_LOADED, EXCLUDED, UNREADABLE -> {}
        }
    }

    private void reportMissing(InstructionFile file, InstructionImport reference) {
        Path directory = file.path().resolveSibling("");
        Optional<String> spacedPath = findPathWithSpaces(file.file(), reference.origin(), directory, files);
        Path pathFromRoot =
                root.resolve(reference.target().replaceFirst("^/+", "")).normalize();
        if (spacedPath.isPresent()) {
            String action = "Write `@" + spacedPath.get().replace(" ", "\\ ") + "`.";
            reportSkippedImport(IMPORT_UNRESOLVED, reference, "the path ends at the first space", action);
        } else if (directory.startsWith(root) && files.isFile(pathFromRoot)) {
            String relativePath = directory.relativize(pathFromRoot).toString().replace(File.separatorChar, '/');
            String cause = "the path is not resolved from the project's root";
            reportSkippedImport(
                    IMPORT_UNRESOLVED, reference, cause, "Write `@" + relativePath + "`, relative to this file.");
        } else {
            reportSkippedImport(
                    IMPORT_UNRESOLVED,
                    reference,
                    "the file does not exist",
                    "Correct the path, or put it in backticks.");
        }
    }

    private void reportSkippedImport(FindingType type, InstructionImport reference, String cause, String action) {
        String message = "Claude Code does not import `@" + Secrets.mask(reference.target()) + "`: " + cause + ".";
        findings.add(type.createFinding(reference.origin(), message, action));
    }

    private void checkSize(InstructionFile file) {
        if (file.kind() == InstructionFile.Kind.MEMORY) {
            String text = file.file().text().strip();
            if (text.lines().count() > InstructionLoader.MAX_MEMORY_LINES
                    || text.length() > InstructionLoader.MAX_MEMORY_CHARACTERS) {
                findings.add(INSTRUCTIONS_TRUNCATED.createFinding(
                        file.file().origin(file.characterCount()),
                        "Claude Code loads only the first 200 lines and 25,000 characters of this file.",
                        "Move details into separate files, and keep one line for each here."));
            }
        } else if (file.characterCount() > LARGE_FILE_CHARACTERS
                && file.trigger() == InstructionFile.Trigger.SESSION_START) {
            findings.add(INSTRUCTIONS_LARGE.createFinding(
                    Origin.of(file.path()),
                    "This file adds " + file.characterCount() + " characters to every session.",
                    "Move what is rarely needed into skills, or into rules with `paths`."));
        }
    }

    private void checkUnloadedFiles(Set<Path> loadedPaths) {
        List<Path> unloadedFiles = new ArrayList<>();
        for (String directory : List.of("", ".claude", ".claude/rules")) {
            try {
                files.list(root.resolve(directory)).stream()
                        .filter(file -> file.toString().matches("(?is).*\\.mdc?") && files.isFile(file))
                        .filter(file -> !loadedPaths.contains(files.toRealPath(file)))
                        .forEach(unloadedFiles::add);
            } catch (DocumentException _) {
                // The checks of settings and components report an unreadable directory.
            }
        }
        for (Path file : unloadedFiles) {
            String path = root.relativize(file).toString().replace(File.separatorChar, '/');
            if (path.equals(".claude/CLAUDE.local.md")) {
                reportNeverLoaded(file, path, "Move it to the project's root.");
            } else if (path.matches("(\\.claude/)?(?!CLAUDE\\.md)(?i:claude\\.md)")) {
                reportNeverLoaded(file, path, "Rename it to CLAUDE.md.");
            } else if (path.startsWith(".claude/rules/") && !path.endsWith(".md")) {
                reportNeverLoaded(file, path, "Rename it to end in .md.");
            } else if (path.equals("AGENTS.md") && files.isFile(root.resolve("CLAUDE.md"))) {
                findings.add(INSTRUCTIONS_SUPERSEDED.createFinding(
                        Origin.of(file),
                        "Claude Code does not load AGENTS.md, because CLAUDE.md exists.",
                        "If it is meant for Claude Code too, add the line `@AGENTS.md` to CLAUDE.md."));
            }
        }
    }

    private void reportNeverLoaded(Path file, String path, String action) {
        findings.add(INSTRUCTIONS_NEVER_LOADED.createFinding(
                Origin.of(file), "Claude Code does not read " + path + ".", action));
    }
}
