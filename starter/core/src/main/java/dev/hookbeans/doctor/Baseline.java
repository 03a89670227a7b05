package dev.hookbeans.doctor;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Accepted findings, so that only new ones fail a build. A finding is identified by its code, its file and a hash of
 * its line's text, so it may move within the file. Paths are relative to the baseline's directory.
 */
public final class Baseline {

    /** The codes of findings about an entire file. Their key uses the file's first line, regardless of their origin. */
    private static final Set<String> FILE_LEVEL_CODES = Set.of("wiring-obstructed", "wiring-out-of-step");

    private final Path directory;
    private final List<String> acceptedKeys;

    private Baseline(Path directory, List<String> acceptedKeys) {
        this.directory = directory;
        this.acceptedKeys = acceptedKeys;
    }

    /** Reads a baseline, or throws a {@link DocumentException} if {@code file} is missing or is not a baseline. */
    public static Baseline read(Path file) {
        JsonDocument document = JsonDocument.read(file);
        if (!document.file().exists()) {
            throw new DocumentException.Read(file, "This baseline does not exist.");
        }
        requireBaseline(document);
        return new Baseline(
                getParentDirectory(file),
                document.at("/accepted")
                        .valueStream()
                        .map(entry -> entry.asString(""))
                        .toList());
    }

    /**
     * Plans to make {@code file} accept exactly {@code findings}. An existing file that is not a baseline is rejected.
     */
    public static EditPlan write(Path file, List<Finding> findings) {
        JsonDocument document = JsonDocument.read(file);
        if (!document.file().text().isBlank()) {
            requireBaseline(document);
        }
        SourceLineReader sources = new SourceLineReader();
        List<String> accepted = findings.stream()
                .map(finding -> computeFindingKey(finding, getParentDirectory(file), sources))
                .sorted()
                .toList();
        return document.edit().remove("/accepted").set("/accepted", accepted).plan();
    }

    /** Returns the {@code findings} that this baseline does not accept. Each entry accepts one finding. */
    public List<Finding> findUnaccepted(List<Finding> findings) {
        Map<String, Integer> unused = new HashMap<>();
        acceptedKeys.forEach(entry -> unused.merge(entry, 1, Integer::sum));
        SourceLineReader sources = new SourceLineReader();
        List<Finding> unaccepted = new ArrayList<>();
        for (Finding finding : findings) {
            if (unused.merge(computeFindingKey(finding, directory, sources), -1, Integer::sum) < 0) {
                unaccepted.add(finding);
            }
        }
        return unaccepted;
    }

    private static void requireBaseline(JsonDocument document) {
        if (!document.at("/accepted").isArray()) {
            throw new DocumentException.Decode(
                    Origin.of(document.path()), "This is not a baseline: it has no list `accepted`.");
        }
    }

    private static String computeFindingKey(Finding finding, Path directory, SourceLineReader sources) {
        Path file = finding.origin().file().toAbsolutePath();
        Path relative = Objects.equals(file.getRoot(), directory.getRoot()) ? directory.relativize(file) : file;
        Origin origin = FILE_LEVEL_CODES.contains(finding.code()) ? Origin.of(file) : finding.origin();
        // A trailing comma is ignored, because it depends on the following line.
        String line = sources.readLine(origin).strip().replaceFirst(",$", "");
        return "%s %s %08x"
                .formatted(relative.toString().replace(File.separatorChar, '/'), finding.code(), line.hashCode());
    }

    private static Path getParentDirectory(Path file) {
        return file.toAbsolutePath().normalize().resolveSibling("");
    }
}
