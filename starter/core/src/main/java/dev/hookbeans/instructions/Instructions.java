package dev.hookbeans.instructions;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The instruction files of a session started in one directory. Each file appears once, where it first loads. */
public final class Instructions {

    private final InstructionLoader loader;
    private final FileView unwatchedFiles;
    private final List<InstructionFile> files;

    private Instructions(InstructionLoader loader, FileView view) {
        this.loader = loader;
        this.files = loader.loadRoots();
        this.unwatchedFiles = view.watchedBy(_ -> {});
    }

    /**
     * Loads the instructions for a session started in {@code root}. A file that cannot be loaded produces a finding.
     *
     * @param externalImportsApproved whether the user allows the project's files to import files outside {@code root}
     */
    public static Instructions load(
            Path root, UserEnvironment environment, Settings settings, boolean externalImportsApproved, FileView view) {
        return new Instructions(
                new InstructionLoader(root, environment, settings, externalImportsApproved, view), view);
    }

    /** The roots of the import trees: managed files, the user's, then each directory's from the outermost inwards. */
    public List<InstructionFile> files() {
        return files;
    }

    /**
     * Returns the roots of the import trees in subdirectories, which load when the agent reads a file there. Each call
     * searches the project, without hidden directories, build output and nested repositories.
     */
    public List<InstructionFile> findNestedFiles() {
        return loader.fork(unwatchedFiles).loadNested();
    }

    /** The number of characters that every session receives at its start, imports included. */
    public long startupCharacterCount() {
        return files.stream()
                .flatMap(InstructionFile::flatten)
                .filter(file -> file.trigger() == InstructionFile.Trigger.SESSION_START)
                .mapToLong(InstructionFile::characterCount)
                .sum();
    }

    /** Validates all files, nested ones included. The result is computed on each call. */
    public List<Finding> findings() {
        InstructionLoader nestedLoader = loader.fork(unwatchedFiles);
        List<InstructionFile> all = Stream.concat(files.stream(), nestedLoader.loadNested().stream())
                .flatMap(InstructionFile::flatten)
                .toList();
        return Stream.concat(
                        nestedLoader.getFindings().stream(),
                        new InstructionCheck(loader.getRoot(), unwatchedFiles).check(all).stream())
                .toList();
    }
}
