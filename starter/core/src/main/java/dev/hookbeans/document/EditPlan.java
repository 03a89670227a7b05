package dev.hookbeans.document;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.internal.GitExclusion;
import dev.hookbeans.internal.CacheGeneration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes to one or more files that have not been made yet. Review the {@link #diff()}, then {@link #apply}: all files
 * change or none does. Plans come from {@link JsonEdit#plan()}, {@link TextFile#replace} and {@link TextFile#delete}.
 */
public final class EditPlan {

    private static final EditPlan NONE = new EditPlan(List.of(), List.of());

    private static final ScopedValue<ReviewedPlan> REVIEWED = ScopedValue.newInstance();

    private record ReviewedPlan(EditPlan plan, AtomicReference<Optional<Backup>> backup) {}

    private final List<FileChange> changes;
    private final List<Path> directoriesToPrune;

    /** Whether a local settings file is to be excluded from git, where that does not follow from {@link #changes}. */
    private final Map<Path, Boolean> exclusions;

    EditPlan(List<FileChange> changes, List<Path> directoriesToPrune) {
        this(changes, directoriesToPrune, Map.of());
    }

    private EditPlan(List<FileChange> changes, List<Path> directoriesToPrune, Map<Path, Boolean> exclusions) {
        this.exclusions = exclusions;
        this.changes = changes.stream()
                .map(EditPlan::restrictNewLocalSettings)
                .filter(change -> change.changesBytes() || change.changesMode())
                .toList();
        this.directoriesToPrune = List.copyOf(directoriesToPrune);
    }

    private static FileChange restrictNewLocalSettings(FileChange change) {
        return change.before() == null
                        && change.after() != null
                        && change.mode() == null
                        && GitExclusion.isLocalSettings(change.file())
                ? new FileChange(change.file(), null, change.after(), false, "rw-------")
                : change;
    }

    static EditPlan of(FileChange change) {
        return new EditPlan(List.of(change), List.of());
    }

    /** The plan that changes nothing. */
    public static EditPlan none() {
        return NONE;
    }

    /** Plans to write {@code content} to {@code file}, and to make it executable if {@code executable} is set. */
    public static EditPlan write(Path file, byte[] content, boolean executable) {
        return of(new FileChange(file, TextFile.readBytes(file), content.clone(), executable));
    }

    /**
     * Combines {@code plans} into one plan.
     *
     * @throws IllegalArgumentException if two of them change one file in different ways
     */
    public static EditPlan all(Collection<EditPlan> plans) {
        Map<Path, FileChange> byFile = new LinkedHashMap<>();
        List<Path> directories = new ArrayList<>();
        Map<Path, Boolean> exclusions = new LinkedHashMap<>();
        for (EditPlan plan : plans) {
            exclusions.putAll(plan.exclusions);
            directories.addAll(plan.directoriesToPrune);
            for (FileChange change : plan.changes) {
                FileChange other = byFile.putIfAbsent(change.file(), change);
                if (other != null && !Arrays.equals(other.after(), change.after())) {
                    throw new IllegalArgumentException("Two plans change " + change.file() + " in different ways.");
                }
            }
        }
        return new EditPlan(List.copyOf(byFile.values()), directories, exclusions);
    }

    /** Combines this plan with {@code other}; see {@link #all}. */
    public EditPlan and(EditPlan other) {
        return all(List.of(this, other));
    }

    /** Returns a copy that also deletes each of the given directories if it is empty afterwards. */
    public EditPlan pruning(Collection<Path> directories) {
        return and(new EditPlan(List.of(), List.copyOf(directories)));
    }

    /**
     * Returns a copy that adds or removes the {@code .git/info/exclude} pattern of {@code localSettings}. By default,
     * writing such a file adds the pattern and deleting the file removes it.
     */
    public EditPlan withGitExclusion(Path localSettings, boolean excluded) {
        return and(new EditPlan(List.of(), List.of(), Map.of(localSettings, excluded)));
    }

    public boolean isEmpty() {
        return changes.isEmpty() && planExclusions().isEmpty();
    }

    /** The {@code .git/info/exclude} files that would change too. The {@link #diff()} shows them last. */
    public List<Path> listExcludeFiles() {
        return planExclusions().stream().map(FileChange::file).toList();
    }

    /**
     * Plans the changes to git's exclude files. They are computed on demand, because plans for several local settings
     * files may share one exclude file.
     */
    private List<FileChange> planExclusions() {
        Map<Path, Boolean> excluded = new LinkedHashMap<>();
        changes.forEach(change -> excluded.put(change.file(), change.after() != null));
        excluded.putAll(exclusions);
        return GitExclusion.plan(
                        excluded.keySet().stream()
                                .filter(file -> excluded.getOrDefault(file, false))
                                .toList(),
                        excluded.keySet().stream()
                                .filter(file -> !excluded.getOrDefault(file, false))
                                .toList())
                .entrySet()
                .stream()
                .map(entry ->
                        new FileChange(entry.getKey(), TextFile.readBytes(entry.getKey()), entry.getValue(), false))
                .toList();
    }

    /** The files that would be created, changed or deleted. */
    public List<Path> files() {
        return changes.stream().map(FileChange::file).toList();
    }

    /** Returns the planned text of {@code file}; empty if the plan deletes it or does not change it. */
    public Optional<String> text(Path file) {
        return changes.stream()
                .filter(change -> change.file().equals(file) && change.after() != null)
                .map(change -> new TextFile(file, change.after()).text())
                .findFirst();
    }

    /** Returns a file that has changed since it was read, for which {@link #apply} would throw a conflict. */
    public Optional<Path> findFirstConflict() {
        return changes.stream()
                .filter(change -> !Arrays.equals(TextFile.readBytes(change.file()), change.before()))
                .map(FileChange::file)
                .findFirst();
    }

    /** A unified diff, with {@linkplain Secrets secrets} masked. */
    public String diff() {
        return Stream.concat(changes.stream(), planExclusions().stream())
                .map(FileChange::diff)
                .collect(Collectors.joining());
    }

    /**
     * Applies the changes. Each file is replaced atomically, through any symbolic links, and keeps its mode.
     *
     * @param environment provides the state directory for the backup
     * @return the backup, unless there was nothing to do
     * @throws DocumentException.Conflict if a file has changed since it was read
     * @throws DocumentException.Write if a file cannot be written; no file has changed then
     */
    public Optional<Backup> apply(UserEnvironment environment) {
        return isEmpty() && !hasTemporaryFiles()
                ? Optional.empty()
                : EditLock.runLocked(environment, () -> commit(environment));
    }

    /**
     * Plans and applies while no other Hookbeans process edits, so that racing edits queue instead of conflicting.
     *
     * @param planner reads the files afresh; it runs again if another program saves one of them meanwhile
     */
    public static Optional<Backup> planAndApply(UserEnvironment environment, Supplier<EditPlan> planner) {
        return EditLock.runLocked(
                environment,
                () -> ConcurrentWriteRetry.retryOnConcurrentWrite(
                        () -> planner.get().commit(environment)));
    }

    /**
     * Applies this plan through an operation that creates and applies its own plan, as an installer does.
     *
     * @return the backup of this plan's files, unless the operation did not change them
     * @throws DocumentException.Conflict if the operation would change those files in any other way than this plan
     */
    public Optional<Backup> applyThrough(Runnable operation) {
        findFirstConflict().ifPresent(file -> {
            throw new DocumentException.Conflict(file);
        });
        ReviewedPlan reviewed = new ReviewedPlan(this, new AtomicReference<>(Optional.empty()));
        ScopedValue.where(REVIEWED, reviewed).run(operation);
        return Objects.requireNonNull(reviewed.backup().get());
    }

    /** Calls {@code planner}, and retries if a file fails to parse while another process is writing it. */
    public static EditPlan plan(Supplier<EditPlan> planner) {
        return ConcurrentWriteRetry.retryOnConcurrentWrite(planner);
    }

    private Optional<Backup> commit(UserEnvironment environment) {
        List<FileChange> written = new ArrayList<>();
        try {
            for (FileChange exclusion : planExclusions()) { // First, so that git never sees a new local settings file.
                GitExclusion.write(exclusion.file(), exclusion.after());
                written.add(exclusion);
            }
            return commitChanges(environment);
        } catch (DocumentException e) {
            written.forEach(exclusion -> GitExclusion.write(exclusion.file(), exclusion.before()));
            throw e;
        }
    }

    private Optional<Backup> commitChanges(UserEnvironment environment) {
        if (changes.isEmpty()) {
            if (hasTemporaryFiles()) {
                createTransaction().pruneDirectories();
            }
            return Optional.empty();
        }
        boolean reviewed = REVIEWED.isBound()
                && !Collections.disjoint(files(), REVIEWED.get().plan().files());
        if (reviewed) {
            requireSubsetOf(REVIEWED.get().plan());
        }
        Backup backup = createTransaction().commit(environment, _ -> {});
        CacheGeneration.increment();
        if (reviewed) {
            REVIEWED.get().backup().set(Optional.of(backup));
        }
        return Optional.of(backup);
    }

    private void requireSubsetOf(EditPlan reviewed) {
        for (FileChange change : changes) {
            if (reviewed.changes.stream()
                    .noneMatch(expected -> expected.file().equals(change.file())
                            && Arrays.equals(expected.before(), change.before())
                            && Arrays.equals(expected.after(), change.after()))) {
                throw new DocumentException.Conflict(change.file());
            }
        }
    }

    List<FileChange> changes() {
        return changes;
    }

    FileTransaction createTransaction() {
        return new FileTransaction(changes, directoriesToPrune);
    }

    private boolean hasTemporaryFiles() {
        return directoriesToPrune.stream()
                .flatMap(directory -> Stream.ofNullable(directory.toFile().list()))
                .flatMap(Arrays::stream)
                .anyMatch(FileTransaction::isTemporaryFile);
    }

    /** Whether {@link #apply} created the file for a new or a replaced content. A killed process leaves such files. */
    public static boolean isTemporaryFile(Path file) {
        return FileTransaction.isTemporaryFile(String.valueOf(file.getFileName()));
    }

    @Override
    public String toString() {
        return "EditPlan" + files();
    }
}
