package dev.hookbeans.doctor;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.Examination.TargetResult;
import dev.hookbeans.doctor.internal.BuiltInChecks;
import dev.hookbeans.doctor.internal.DoctorFindingType;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/**
 * Checks projects, plugins and marketplaces. It never executes what it finds, and changes files only in {@link #fix}.
 * An instance reads the installed plugins once; create a new one to see changes to them.
 */
public final class Doctor {

    /** Notified after each target is checked. Calls may come from any thread, but never concurrently. */
    @FunctionalInterface
    public interface ProgressListener {
        void onProgress(int count, int total);
    }

    private static final Comparator<Finding> BY_SEVERITY = Comparator.comparing(Finding::severity)
            .thenComparing(finding -> finding.origin().file())
            .thenComparingInt(finding -> finding.origin().line());

    private final UserEnvironment environment;
    private final Optional<Path> overlay;

    private final List<ProjectCheck> projectChecks;
    private final List<PluginCheck> pluginChecks;
    private @Nullable InstalledPlugins installed;

    private Doctor(
            UserEnvironment environment,
            Optional<Path> overlay,
            List<ProjectCheck> projectChecks,
            List<PluginCheck> pluginChecks) {
        this.environment = environment;
        this.overlay = overlay;

        this.projectChecks = projectChecks;
        this.pluginChecks = pluginChecks;
    }

    public static Doctor of(UserEnvironment environment) {
        return new Doctor(environment, Optional.empty(), List.of(), List.of());
    }

    /** Returns all finding types of the built-in checks. */
    public static List<FindingType> listFindingTypes() {
        return BuiltInChecks.groupFindingTypes().values().stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Returns a doctor that loads projects as a session started with {@code --settings file} would. */
    public Doctor withOverlay(Path file) {
        return new Doctor(environment, Optional.of(file), projectChecks, pluginChecks);
    }

    public Doctor withProjectChecks(List<ProjectCheck> additionalChecks) {
        return new Doctor(environment, overlay, concat(projectChecks, additionalChecks), pluginChecks);
    }

    public Doctor withPluginChecks(List<PluginCheck> additionalChecks) {
        return new Doctor(environment, overlay, projectChecks, concat(pluginChecks, additionalChecks));
    }

    /** Returns the findings of {@code project} and the errors of its enabled plugins, most severe first. */
    public List<Finding> check(ClaudeProject project) {
        return runChecks(
                BuiltInChecks.createProjectChecks(projectChecks), check -> check.check(project), project.root());
    }

    /** Returns the findings of {@code plugin}, most severe first. */
    public List<Finding> check(Plugin plugin) {
        return runChecks(
                concat(BuiltInChecks.createPluginChecks(environment, this::getInstalledPlugins), pluginChecks),
                check -> check.check(plugin),
                plugin.root());
    }

    /** Checks an already loaded {@code project}, the marketplace at its root if there is one, and {@code plugins}. */
    public Examination examine(ClaudeProject project, List<PluginLayout> plugins) {
        Path root = project.root();
        List<TargetResult> results = new ArrayList<>();
        results.add(createResult(root, CheckTarget.Kind.PROJECT, check(project)));
        if (Files.exists(root.resolve(Marketplace.PATH))) {
            results.add(createResult(
                    root, CheckTarget.Kind.MARKETPLACE, Marketplace.load(root).findings()));
        }
        results.addAll(plugins.parallelStream()
                .map(plugin -> createResult(plugin.root(), CheckTarget.Kind.PLUGIN, check(plugin.load())))
                .toList());
        return new Examination(results);
    }

    public Examination examine(Path path) {
        return examine(List.of(path), (_, _) -> {});
    }

    /**
     * Checks every project, plugin and marketplace at or under {@code paths}.
     *
     * @throws IllegalArgumentException if a path does not exist
     */
    public Examination examine(List<Path> paths, ProgressListener progress) {
        List<CheckTarget> targets = CheckTargetScanner.scan(paths, environment.home());
        AtomicInteger count = new AtomicInteger();
        return new Examination(targets.parallelStream()
                .map(target -> {
                    TargetResult result = new TargetResult(target, checkTarget(target));
                    synchronized (count) {
                        progress.onProgress(count.incrementAndGet(), targets.size());
                    }
                    return result;
                })
                .toList());
    }

    /**
     * Applies all automatic fixes and returns the remaining findings. A fix can reveal further findings, so it runs in
     * rounds of one fix per file, each with its own backup.
     *
     * @param onApplied receives each round's plan after it has been applied
     * @param onWriteFailure receives the failure for each file that could not be written
     */
    public Examination fix(
            Examination examination, Consumer<EditPlan> onApplied, Consumer<DocumentException> onWriteFailure) {
        Set<Path> unwritable = new HashSet<>();
        List<TargetResult> results = examination.results();
        // A marketplace's plugins are found through it again, since a fix may change its entries.
        List<Path> paths = results.stream()
                .map(TargetResult::target)
                .filter(target -> target.entry().isEmpty())
                .map(CheckTarget::path)
                .toList();
        for (int round = 0; round < Limits.FIX_ROUNDS; round++) {
            EditPlan plan = planOneFixPerFile(results, unwritable);
            if (plan.isEmpty()) {
                break;
            }
            try {
                plan.apply(environment);
                onApplied.accept(plan);
            } catch (DocumentException.Write e) {
                onWriteFailure.accept(e);
                if (!plan.files().contains(e.origin().file())
                        || !unwritable.add(e.origin().file())) {
                    break;
                }
            }
            results = examine(paths, (_, _) -> {}).results();
        }
        return new Examination(results);
    }

    private static TargetResult createResult(Path path, CheckTarget.Kind kind, List<Finding> findings) {
        return new TargetResult(new CheckTarget(path, kind, Optional.empty()), findings);
    }

    private static EditPlan planOneFixPerFile(List<TargetResult> results, Set<Path> unwritable) {
        Set<Path> claimedFiles =
                unwritable.stream().map(FileView.disk()::toRealPath).collect(Collectors.toCollection(HashSet::new));
        List<EditPlan> plans = new ArrayList<>();
        for (TargetResult result : results) {
            result.findings().stream()
                    .flatMap(finding -> finding.fix().stream())
                    .forEach(plan -> {
                        List<Path> files = plan.files().stream()
                                .map(FileView.disk()::toRealPath)
                                .toList();
                        if (Collections.disjoint(claimedFiles, files)) {
                            claimedFiles.addAll(files);
                            plans.add(plan);
                        }
                    });
        }
        return EditPlan.all(plans);
    }

    private List<Finding> checkTarget(CheckTarget target) {
        Path path = target.path();
        return switch (target.kind()) {
            case PROJECT -> check(ClaudeProject.of(path, environment, overlay));
            case PLUGIN ->
                check(target.entry()
                        .flatMap(Marketplace.Entry::scan)
                        .orElseGet(() -> Plugin.scan(path))
                        .load());
            case MARKETPLACE -> runChecks(List.of(Marketplace.load(path)), Marketplace::findings, path);
        };
    }

    private <C> List<Finding> runChecks(List<C> checks, Function<C, List<Finding>> call, Path root) {
        Map<Finding, Finding> findings = new LinkedHashMap<>();
        for (C check : checks) {
            try {
                call.apply(check).forEach(finding -> findings.putIfAbsent(finding.withoutFix(), finding));
            } catch (RuntimeException | StackOverflowError e) {
                Finding failure = DoctorFindingType.CHECK_FAILED.createFinding(
                        Origin.of(root),
                        check.getClass().getName().replaceFirst("\\$\\$.*", "") + " failed: "
                                + Secrets.mask(e.toString()),
                        "Correct that check. The other checks have run.");
                findings.put(failure, failure);
            }
        }
        // An organisation's files are deployed from elsewhere, so they are fixed there.
        return FindingMerger.merge(List.copyOf(findings.values())).stream()
                .map(finding ->
                        finding.origin().file().startsWith(environment.managedDir()) ? finding.withoutFix() : finding)
                .sorted(BY_SEVERITY)
                .toList();
    }

    private synchronized InstalledPlugins getInstalledPlugins() {
        if (installed == null) {
            installed =
                    InstalledPlugins.load(environment.home(), environment, MissingNode.getInstance(), FileView.disk());
        }
        return installed;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
