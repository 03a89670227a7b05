package dev.hookbeans.console.cli;

import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Finding;
import dev.hookbeans.harness.internal.GateMode;
import dev.hookbeans.harness.internal.HarnessCheck;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.LibrarySourceCheckout;
import dev.hookbeans.harness.internal.ProjectPreferences;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.Pack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code hookbeans harness}: changes and prints a project's harness preferences. */
@Command(
        name = "harness",
        description = "Switch the harness on or off in a project, or show its state.",
        mixinStandardHelpOptions = true)
final class HarnessCommand implements Callable<Integer> {

    /** The operation that the command's argument selects. */
    enum Operation {
        STATUS,
        ON,
        OFF,
        FETCH,
        STATUSLINE
    }

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(
            arity = "0..1",
            paramLabel = "ACTION",
            description = {
                "status (the default), on or off;",
                "fetch: clone the libraries' sources now;",
                "statusline: print `harness` if it is on, else nothing."
            })
    private Operation action = Operation.STATUS;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A directory of the project. Default: this directory.")
    private Path directory = Path.of("");

    @Option(
            names = "--gate",
            paramLabel = "MODE",
            description =
                    "Your own skill gate for this project: off, advise or enforce; `project` follows its settings.")
    private @Nullable String gate;

    @Option(names = "--pack", paramLabel = "DIR", description = "Add a pack of your own to this project. Repeatable.")
    private List<Path> addedPacks = List.of();

    @Option(names = "--remove-pack", paramLabel = "DIR", description = "Remove a pack that --pack added. Repeatable.")
    private List<Path> removedPacks = List.of();

    @Override
    public Integer call() {
        ProjectOutputSupport output = ProjectOutputSupport.openProject(shared, directory);
        boolean json = shared.isJsonFormat();
        HarnessProject project = new HarnessService(shared.getEnvironment()).openProject(directory);
        if (action == Operation.STATUSLINE) {
            shared.getOut().print(project.isOn() ? "harness" : "");
            return HookbeansCommand.OK;
        }
        boolean switching = action == Operation.ON || action == Operation.OFF;
        ProjectPreferences preferences = applyOptions(
                switching ? project.getPreferences().withSwitch(action == Operation.ON) : project.getPreferences());
        List<Path> changed = List.of();
        List<Path> keptFiles = action == Operation.OFF ? project.findEditedSkillFiles() : List.of();
        if (switching || !preferences.equals(project.getPreferences())) {
            project = project.withPreferences(preferences);
            changed = project.save();
        }
        if (action == Operation.FETCH && !project.isOn()) {
            throw new IllegalArgumentException("The harness is off here. Run `hookbeans harness on` first.");
        }
        for (Pack pack : action == Operation.FETCH ? project.getActivePacks() : List.<Pack>of()) {
            project.findSourceCheckout(pack).ifPresent(LibrarySourceCheckout::fetch);
        }
        List<Finding> findings = HarnessCheck.collectFindings(project, shared.getEnvironment());
        if (json) {
            shared.printJson(toJson(project, findings));
        } else {
            printStatus(output, project, changed);
            keptFiles.forEach(file -> output.print("Kept %s, which you edited or added.", file));
            output.print(findings);
        }
        boolean fetchFailed = action == Operation.FETCH
                && findings.stream()
                        .anyMatch(finding -> finding.code().equals(HarnessFindingType.HARNESS_REFERENCE_FAILED.code()));
        return fetchFailed ? HookbeansCommand.ERRORS_FOUND : ProjectOutputSupport.getExitCode(findings);
    }

    private ProjectPreferences applyOptions(ProjectPreferences preferences) {
        Set<String> packs = new LinkedHashSet<>(preferences.packs());
        for (Path pack : addedPacks) {
            if (!Files.isDirectory(pack)) {
                throw new IllegalArgumentException("The pack " + pack + " is not a directory.");
            }
            packs.add(pack.toAbsolutePath().normalize().toString());
        }
        for (Path pack : removedPacks) {
            if (!packs.remove(pack.toAbsolutePath().normalize().toString())) {
                throw new IllegalArgumentException(pack + " is not among your packs here: " + preferences.packs());
            }
        }
        return (gate == null ? preferences : preferences.withGate(GateMode.parsePreference(gate)))
                .withPacks(List.copyOf(packs));
    }

    private static void printStatus(ProjectOutputSupport output, HarnessProject project, List<Path> changed) {
        output.print(
                "The harness is %s in %s. Skill gate: %s.",
                project.isOn() ? "on" : "off", project.getRoot(), project.getGateMode());
        for (Pack pack : project.getPacks()) {
            Library library = pack.manifest().library();
            String version = project.findLibraryVersion(pack).map(Version::text).orElse("not found");
            output.print(
                    "  %s: %s, %s%s",
                    pack.name(),
                    TextReport.formatCount(pack.patterns().size(), "pattern"),
                    TextReport.formatCount(pack.skills().size(), "skill"),
                    library == null ? "" : "; " + library + " " + version);
            if (project.isOn() && project.getActivePacks().contains(pack)) {
                project.findSourceCheckout(pack)
                        .ifPresent(reference -> output.print(
                                "    source %s: %s",
                                reference.getTag(),
                                reference.isCloned()
                                        ? reference.findDirectory().orElseThrow()
                                        : reference.isApproved()
                                                ? "to be cloned when a session starts"
                                                : "`harness fetch` clones it from " + reference.getMaskedRepository()));
            }
        }
        changed.stream()
                .map(file -> file.endsWith("CLAUDE.md") ? "CLAUDE.md" : ".claude/skills, which git ignores")
                .distinct()
                .forEach(location -> output.print("Updated %s.", location));
    }

    private static ObjectNode toJson(HarnessProject project, List<Finding> findings) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("project", project.getRoot().toString())
                .put("on", project.isOn())
                .put("gate", project.getGateMode().toString());
        ArrayNode packs = json.putArray("packs");
        for (Pack pack : project.getPacks()) {
            packs.addObject()
                    .put("name", pack.name())
                    .put("patterns", pack.patterns().size())
                    .put("skills", pack.skills().size())
                    .put(
                            "version",
                            project.findLibraryVersion(pack).map(Version::text).orElse(null))
                    .put(
                            "reference",
                            project.findSourceCheckout(pack)
                                    .flatMap(LibrarySourceCheckout::findDirectory)
                                    .map(Path::toString)
                                    .orElse(null));
        }
        ProjectOutputSupport.putFindings(json.putArray("findings"), findings);
        return json;
    }
}
