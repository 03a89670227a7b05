package dev.hookbeans.document;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import dev.hookbeans.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One file's bytes before and after an edit; null means that the file does not exist. An undo sets {@code mode} to the
 * permissions to restore.
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays never leave this package, and changes are never compared.
record FileChange(
        Path file,
        byte @Nullable [] before,
        byte @Nullable [] after,
        boolean executable,
        @Nullable String mode) {

    private static final int CONTEXT_LINES = 3;

    FileChange(Path file, byte @Nullable [] before, byte @Nullable [] after, boolean executable) {
        this(file, before, after, executable, null);
    }

    boolean changesMode() {
        return mode == null ? executable && !Files.isExecutable(file) : !mode.equals(readCurrentMode());
    }

    /** Returns the file's permissions, such as {@code rw-r--r--}; null for a missing file, and on Windows. */
    @Nullable
    String readCurrentMode() {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
        } catch (IOException | UnsupportedOperationException e) {
            return null;
        }
    }

    boolean changesBytes() {
        return !Arrays.equals(before, after);
    }

    String diff() {
        String from = new TextFile(file, before).text();
        String to = new TextFile(file, after).text();
        String oldName = before == null ? "/dev/null" : file.toString();
        String newName = after == null ? "/dev/null" : file.toString();
        String header = "--- " + oldName + "\n+++ " + newName + "\n";
        if (!changesBytes()) {
            return header + "\\ The file " + (mode == null ? "is made executable" : "gets the mode " + mode) + "\n";
        }
        if (from.indexOf(0) >= 0 || to.indexOf(0) >= 0) {
            return header + "Binary files differ\n";
        }
        Secrets secrets = new Secrets();
        List<String> old = splitLines(secrets.maskNumbered(from));
        var patch = computePatch(old, splitLines(secrets.maskNumbered(to)));
        StringBuilder diff = new StringBuilder(header);
        UnifiedDiffUtils.generateUnifiedDiff(oldName, newName, old, patch, CONTEXT_LINES).stream()
                .skip(2)
                .forEach(line -> diff.append(line).append('\n'));
        return diff.toString();
    }

    /**
     * Computes the diff. A minimal diff takes quadratic time, so a change beyond {@link Limits#DIFF_LINES} is shown as
     * one hunk.
     */
    private static Patch<String> computePatch(List<String> from, List<String> to) {
        Set<String> old = new HashSet<>(from);
        if (to.stream().filter(line -> !old.contains(line)).count() + Math.abs(from.size() - to.size())
                <= Limits.DIFF_LINES) {
            return DiffUtils.diff(from, to);
        }
        Patch<String> singleHunk = new Patch<>();
        singleHunk.addDelta(new ChangeDelta<>(new Chunk<>(0, from), new Chunk<>(0, to)));
        return singleHunk;
    }

    private static List<String> splitLines(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String last = lines.removeLast();
        if (!last.isEmpty()) {
            lines.add(last + "\n\\ No newline at end of file");
        }
        return lines;
    }
}
