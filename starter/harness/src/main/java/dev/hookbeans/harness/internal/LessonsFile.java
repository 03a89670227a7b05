package dev.hookbeans.harness.internal;

import dev.hookbeans.document.Backup;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A project's {@code .hookbeans/lessons.md}: user-written instructions that are sent to the model. */
public record LessonsFile(Path root) {

    public static final String FILE = ".hookbeans/lessons.md";

    /** The maximum length of lessons that are inlined in the policy header. */
    public static final int MAX_INLINE_LENGTH = 4_000;

    static final String MEMORY_FILE = "CLAUDE.md";

    private static final Pattern IMPORT =
            Pattern.compile("(?m)^@(\\./)?" + Pattern.quote(FILE) + "[ \\t]*(\\r?\\n|\\z)");

    /**
     * Returns the lessons, or an empty string if the file is missing, unreadable or a link to outside the project. Such
     * a link is not followed because the text is sent to the model.
     */
    public String readText() {
        try {
            Path file = root.resolve(FILE);
            return Files.exists(file) && file.toRealPath().startsWith(root.toRealPath())
                    ? TextFile.read(file).text().strip()
                    : "";
        } catch (IOException | DocumentException _) {
            return "";
        }
    }

    /** Returns whether {@code CLAUDE.md} imports the lessons file. */
    public boolean isImported() {
        return IMPORT.matcher(readMemoryFile().text()).find();
    }

    /** Plans to append the import line, if {@code mode} asks for it and the file lacks it. */
    EditPlan planImport(HarnessSettings.LessonsImportMode mode) {
        int length = readText().length();
        boolean required = switch (mode) {
            case ALWAYS -> length > 0;
            case AUTO -> length > MAX_INLINE_LENGTH;
            case NEVER -> false;
        };
        if (!required || !isMemoryFileInProject() || isImported()) {
            return EditPlan.none();
        }
        TextFile memoryFile = readMemoryFile();
        return memoryFile.replace(memoryFile.text() + formatSuffix(memoryFile));
    }

    /** Plans to remove the text that {@code added} describes, and nothing that the user wrote. */
    EditPlan planRemoval(AddedImport added) {
        if (!isMemoryFileInProject()) {
            return EditPlan.none();
        }
        TextFile memoryFile = readMemoryFile();
        String text = memoryFile.text();
        List<MatchResult> lines = IMPORT.matcher(text).results().toList();
        if (lines.isEmpty()) {
            return EditPlan.none();
        }
        String remainingText = text.endsWith(added.suffix())
                ? text.substring(0, text.length() - added.suffix().length())
                : text.substring(0, lines.getLast().start())
                        + text.substring(lines.getLast().end());
        return remainingText.isEmpty() && added.createdFile() && !Files.isSymbolicLink(memoryFile.path())
                ? memoryFile.delete()
                : memoryFile.replace(remainingText);
    }

    /** What {@link #planImport} appended to {@code CLAUDE.md}: the line, after a line break if the file lacked one. */
    record AddedImport(String suffix, boolean createdFile) {}

    /** Returns the import that {@code edit} added to {@code CLAUDE.md}, if any. */
    Optional<AddedImport> findAddedImport(Backup edit) {
        Path file = root.resolve(MEMORY_FILE);
        if (!edit.files().contains(file)) {
            return Optional.empty();
        }
        Optional<String> previousText = edit.undo().text(file);
        TextFile previous = TextFile.of(file, previousText.orElse(""));
        return IMPORT.matcher(previous.text()).find()
                ? Optional.empty()
                : Optional.of(new AddedImport(formatSuffix(previous), previousText.isEmpty()));
    }

    private static String formatSuffix(TextFile memoryFile) {
        boolean terminated = memoryFile.text().isEmpty() || memoryFile.text().endsWith("\n");
        return (terminated ? "" : memoryFile.lineEnd()) + "@" + FILE + memoryFile.lineEnd();
    }

    private boolean isMemoryFileInProject() {
        return SkillInstaller.resolvesWithin(root, root.resolve(MEMORY_FILE));
    }

    private TextFile readMemoryFile() {
        return TextFile.read(root.resolve(MEMORY_FILE));
    }
}
