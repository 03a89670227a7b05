package dev.hookbeans.harness.internal;

import dev.hookbeans.document.Backup;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackManifest;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot of one project's harness. Settings and packs are loaded lazily. Not thread-safe. */
public final class HarnessProject {

    private final HarnessService service;
    private final FeatureSwitch.Location location;
    private final ProjectPreferences preferences;
    private @Nullable HarnessSettings settings;
    private @Nullable List<Pack> packs;

    HarnessProject(HarnessService service, FeatureSwitch.Location location, ProjectPreferences preferences) {
        this.service = service;
        this.location = location;
        this.preferences = preferences;
    }

    public Path getRoot() {
        return location.root();
    }

    public ProjectPreferences getPreferences() {
        return preferences;
    }

    public boolean isOn() {
        return preferences.on();
    }

    /** Returns the user's gate mode if one is set, otherwise that of the project's settings. */
    public GateMode getGateMode() {
        return Objects.requireNonNullElseGet(
                preferences.gate(), () -> getSettings().gate());
    }

    public HarnessSettings getSettings() {
        if (settings == null) {
            settings = service.loadSettings(getRoot());
        }
        return settings;
    }

    /**
     * Returns the packs that the settings list (by default the built-in pack and {@code .hookbeans/packs/*}), followed
     * by the user's packs.
     */
    public List<Pack> getPacks() {
        if (packs == null) {
            List<String> packDirectory =
                    Objects.requireNonNullElseGet(getSettings().packs(), this::findDefaultPacks);
            Map<Path, Pack> packsByDirectory = new LinkedHashMap<>();
            Stream.concat(packDirectory.stream(), preferences.packs().stream())
                    .map(directory -> service.loadPack(getRoot(), directory))
                    .forEach(pack -> packsByDirectory.putIfAbsent(pack.directory(), pack));
            packs = List.copyOf(packsByDirectory.values());
        }
        return packs;
    }

    private List<String> findDefaultPacks() {
        Path directory = getRoot().resolve(".hookbeans/packs");
        if (!Files.isDirectory(directory)) {
            return List.of(Pack.SPRING);
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return Stream.concat(
                            Stream.of(Pack.SPRING),
                            entries.filter(Files::isDirectory)
                                    .map(Path::toString)
                                    .sorted())
                    .toList();
        } catch (IOException e) {
            throw new DocumentException.Read(directory, e);
        }
    }

    /** Returns the patterns of all packs, except those that the settings disable. */
    public List<PackPattern> getEnabledPatterns() {
        return getPacks().stream()
                .flatMap(pack -> pack.patterns().stream())
                .filter(pattern -> !getSettings().isDisabled(pattern))
                .toList();
    }

    /** Returns the highest version of the pack's library in any module of the project. */
    public Optional<Version> findLibraryVersion(Pack pack) {
        return Optional.ofNullable(pack.manifest().library())
                .flatMap(library -> service.versionResolver.findHighestVersion(library, getRoot()));
    }

    /** Returns the packs whose minimum library version is met by at least one module of the project. */
    public List<Pack> getActivePacks() {
        return getPacks().stream()
                .filter(pack -> pack.manifest().since() == null
                        || Version.meetsMinimum(
                                findLibraryVersion(pack), pack.manifest().since()))
                .toList();
    }

    /** Returns whether the module that contains {@code file} meets the pack's minimum library version. */
    public boolean isPackApplicable(Pack pack, Path file) {
        PackManifest manifest = pack.manifest();
        return manifest.library() == null
                || Version.meetsMinimum(
                        service.versionResolver.findVersion(manifest.library(), file.resolveSibling("")),
                        manifest.since());
    }

    /** Returns the installed {@code SKILL.md} of the skill {@code name}, or empty if it is not installed. */
    public Optional<Path> findSkillFile(String name) {
        return Optional.of(SkillInstaller.resolveSkillsDirectory(getRoot())
                        .resolve(name)
                        .resolve("SKILL.md"))
                .filter(Files::isRegularFile);
    }

    /** Returns whether the project or the user defines a custom {@code /harness} command, which takes precedence. */
    public boolean hasCustomCommand() {
        return Stream.of(getRoot().resolve(".claude"), service.environment.claudeConfigDir())
                .anyMatch(SkillInstaller::hasCustomCommand);
    }

    /**
     * Returns the source checkout of the pack's library at the project's version. Empty if the pack names no
     * repository, the settings disable cloning, or the version is unknown.
     */
    public Optional<LibrarySourceCheckout> findSourceCheckout(Pack pack) {
        PackManifest.SourceRepository source = pack.manifest().reference();
        if (source == null || !getSettings().reference()) {
            return Optional.empty();
        }
        String repository = getSettings().mirrors().getOrDefault(pack.name(), source.repository());
        boolean isLocalPath = !repository.contains(":") || repository.matches("[A-Za-z]:[/\\\\].*");
        boolean trusted = !getSettings().mirrors().containsKey(pack.name())
                && Stream.concat(Stream.of(Pack.SPRING), preferences.packs().stream())
                        .anyMatch(packDirectory -> service.loadPack(getRoot(), packDirectory)
                                .directory()
                                .equals(pack.directory()));
        return findLibraryVersion(pack)
                .map(version -> new LibrarySourceCheckout(
                        service.environment,
                        isLocalPath ? getRoot().resolve(repository).normalize().toString() : repository,
                        source.tag().replace("{version}", version.text()),
                        trusted));
    }

    public LessonsFile getLessonsFile() {
        return new LessonsFile(getRoot());
    }

    /** Returns a copy with other preferences. They are not stored until {@link #save()} is called. */
    public HarnessProject withPreferences(ProjectPreferences changed) {
        return new HarnessProject(service, location, changed);
    }

    /**
     * Updates the project's files to match the preferences, stores the preferences, and returns the changed files. If
     * the files cannot be written, switching on has no effect, whereas switching off is still stored.
     */
    public List<Path> save() {
        if (isOn()) {
            List<Path> changed = updateFiles(true);
            service.preferencesRepository.writePreferences(location, preferences);
            return changed;
        }
        service.preferencesRepository.writePreferences(location, preferences);
        List<Path> changed = new ArrayList<>(updateFiles(true));
        for (InstallRecord installed : InstallRecord.loadAll(service.environment)) {
            HarnessProject worktree = service.openProject(Path.of(installed.root()));
            if (worktree.location.stateDirectory().equals(location.stateDirectory())
                    && worktree.getRoot().toString().equals(installed.root())) {
                changed.addAll(worktree.updateFiles(true));
            }
        }
        return changed;
    }

    /** Installs or updates the skills of the active packs, and returns whether any file changed. */
    public boolean refreshSkills() {
        return !new SkillInstaller(this).planUpdate().isEmpty()
                && !updateFiles(false).isEmpty();
    }

    /** The files that the user has edited in the copied skills, or added to them. Switching off keeps them. */
    public List<Path> findEditedSkillFiles() {
        return new SkillInstaller(this).findUserFiles();
    }

    /** Returns a finding if the harness is off but its skills are installed, as after the project was moved. */
    public Optional<Finding> findOrphanedSkills() {
        return isOn()
                        || SkillInstaller.findCopies(getRoot()).isEmpty()
                        || new SkillInstaller(this).planUpdate().isEmpty()
                ? Optional.empty()
                : Optional.of(HarnessFindingType.HARNESS_SKILLS_ORPHANED.createFinding(
                        Origin.of(SkillInstaller.resolveSkillsDirectory(getRoot())),
                        "The harness is off here, but its files are in .claude/skills. A project that is moved or"
                                + " copied does not keep its switch.",
                        "Type `harness on` as a prompt to switch it on, or `harness off` to remove the files."));
    }

    private List<Path> updateFiles(boolean includeImport) {
        InstallRecord loaded = InstallRecord.load(service.environment, getRoot());
        InstallRecord installed =
                loaded.addedImport() == null || getLessonsFile().isImported() ? loaded : loaded.withoutImport();
        List<Path> createdDirectories =
                installed.createdDirectories().stream().map(getRoot()::resolve).toList();
        Optional<Backup> edit = EditPlan.planAndApply(
                service.environment,
                () -> new SkillInstaller(this)
                        .planUpdate()
                        .and(includeImport ? planImport(installed.addedImport()) : EditPlan.none())
                        .pruning(isOn() ? List.of() : createdDirectories));
        if (isOn()) {
            edit.map(installed::withEdit).orElse(installed).save(service.environment);
        } else {
            installed.delete(service.environment);
        }
        return edit.map(Backup::files).orElse(List.of());
    }

    private EditPlan planImport(LessonsFile.@Nullable AddedImport added) {
        if (isOn() && getSettings().lessons() != HarnessSettings.LessonsImportMode.NEVER) {
            return getLessonsFile().planImport(getSettings().lessons());
        }
        return added == null ? EditPlan.none() : getLessonsFile().planRemoval(added);
    }

    /** Returns the project's usage counts, keyed by {@link UsageCounter#formatKey}. */
    public Map<String, Long> readUsageCounts() {
        return service.preferencesRepository.readUsageCounts(location);
    }

    /** Increments the counter once for each of the pattern or skill {@code names}. */
    public void incrementUsage(UsageCounter counter, List<String> names) {
        service.preferencesRepository.incrementUsage(
                location, names.stream().map(counter::formatKey).toList());
    }

    /** Returns the problems of the settings, the installed skills, the packs and the source checkouts. */
    public List<Finding> collectFindings() {
        List<Finding> findings = new ArrayList<>(getSettings().findings());
        findOrphanedSkills().ifPresent(findings::add);
        findEditedSkillFiles()
                .forEach(file -> findings.add(HarnessFindingType.HARNESS_SKILL_EDITED.createFinding(
                        Origin.of(file),
                        "This file of a copied skill was edited or added, so the harness neither updates nor removes it.",
                        "To get the pack's version, delete the file and switch the harness on again.")));
        for (Pack pack : getPacks()) {
            findings.addAll(pack.findings());
            Optional<LibrarySourceCheckout> checkout = isOn() ? findSourceCheckout(pack) : Optional.empty();
            checkout.flatMap(LibrarySourceCheckout::readFailureMessage)
                    .ifPresent(failure -> findings.add(HarnessFindingType.HARNESS_REFERENCE_FAILED.createFinding(
                            Origin.of(getRoot().resolve(HarnessSettings.FILE)),
                            "The source for the pack " + pack.name() + " could not be cloned: " + failure,
                            "Run `hookbeans harness fetch` to try again, or set `mirrors` or `reference: false`.")));
        }
        return findings;
    }
}
