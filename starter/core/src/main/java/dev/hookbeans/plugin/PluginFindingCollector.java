package dev.hookbeans.plugin;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Collects a plugin's findings, and records whether any of them prevents it from loading. */
final class PluginFindingCollector {

    static final String NOT_LOADED_MESSAGE = "The plugin does not load.";

    private final List<Finding> findings = new ArrayList<>();
    private boolean fatal;

    void add(Finding finding) {
        findings.add(finding);
    }

    void addAll(List<Finding> additionalFindings) {
        findings.addAll(additionalFindings);
    }

    /** Adds a {@code finding} that prevents the plugin from loading. */
    void addFatal(Finding finding) {
        findings.add(finding);
        fatal = true;
    }

    void markFatal() {
        fatal = true;
    }

    /** Parses the JSON file at {@code path}. On failure, adds a finding whose message ends with {@code consequence}. */
    Optional<JsonDocument> readJson(FileView files, Path path, FindingType findingType, String consequence) {
        TextFile file = TextFile.of(path, "");
        try {
            file = files.read(path);
            if (file.text().isBlank()) {
                String problem = file.exists() ? "The file is empty. " : "The file does not exist. ";
                add(findingType.createFinding(
                        Origin.of(path), problem + consequence, "Write a JSON object to the file."));
                return Optional.empty();
            }
            return Optional.of(JsonDocument.parse(file));
        } catch (DocumentException e) {
            add(FindingCollector.createUnusableFileFinding(findingType, e, file, consequence));
            return Optional.empty();
        }
    }

    List<Finding> getFindings() {
        return List.copyOf(findings);
    }

    boolean isFatal() {
        return fatal;
    }
}
