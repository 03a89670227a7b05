package dev.hookbeans.console.cli;

import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.java.internal.model.ModelCache;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code hookbeans init}: runs the commands that set a project up. It runs none of the project's code. */
@Command(
        name = "init",
        description = "Install the built-in hooks in a project, switch on the features that suit it, and run doctor.",
        mixinStandardHelpOptions = true)
final class InitCommand implements Callable<Integer> {

    /**
     * A feature module and whether it applies to the project.
     *
     * @param name the feature's command
     * @param description what it does or, if it is skipped, why
     */
    record Feature(String name, boolean switchedOn, String description) {}

    /** The JSON output. */
    record Report(String project, List<Feature> features, JsonNode doctor, List<String> undo) {}

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "A directory of the project. Default: this directory.")
    private Path directory = Path.of("");

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "Install for this agent, or for all. Default: claude. Repeatable.")
    private List<String> agents = List.of();

    @Override
    public Integer call() {
        ProjectOutputSupport output = ProjectOutputSupport.openProject(shared, directory);
        boolean json = shared.isJsonFormat();
        Path root = new FeatureSwitch(shared.getEnvironment(), "guards")
                .findLocation(directory.toAbsolutePath().normalize())
                .root();
        List<String> installOutput = BuiltInHooksInstaller.install(shared.getEnvironment(), root, agents);
        List<Feature> features = selectFeatures(root).stream()
                .map(feature -> switchOn(feature, root))
                .toList();
        List<String> undoCommands = listUndoCommands(features);
        if (json) {
            StringWriter doctor = new StringWriter();
            int exitCode = runCommand(doctor, shared.getErr(), "doctor", "--format=json", root.toString());
            shared.printJson(new Report(
                    root.toString(), features, JsonMapper.shared().readTree(doctor.toString()), undoCommands));
            return exitCode;
        }
        installOutput.forEach(line -> output.print("%s", line));
        output.print("");
        features.forEach(feature -> output.print(
                "  %-8s %-8s %s", feature.name(), feature.switchedOn() ? "on" : "skipped", feature.description()));
        output.print("");
        int exitCode = runCommand(shared.getOut(), shared.getErr(), "doctor", root.toString());
        output.print("");
        output.print("Start a new session of the agent in %s. To undo all this, run there:", root);
        undoCommands.forEach(command -> output.print("  %s", command));
        return exitCode;
    }

    private List<Feature> selectFeatures(Path root) {
        boolean hasBuild = ModelCache.findBuildRoot(root).isPresent();
        boolean hasPack = !new HarnessService(shared.getEnvironment())
                .openProject(root)
                .getActivePacks()
                .isEmpty();
        return List.of(
                new Feature("guards", true, "Stops destructive commands, and keeps secrets from the model."),
                new Feature(
                        "java",
                        hasBuild,
                        hasBuild
                                ? "Formats and compiles each edit, and tests each turn. This runs the project's build."
                                : "The project has no single Maven or Gradle build."),
                new Feature(
                        "harness",
                        hasPack,
                        hasPack
                                ? "Reports known mistakes in each edit, and adds skills to .claude/skills."
                                : "No pack applies to the project's libraries."));
    }

    /**
     * Enables {@code feature} in the project at {@code root}. A failure does not prevent the other features from being
     * enabled.
     */
    private Feature switchOn(Feature feature, Path root) {
        if (!feature.switchedOn()) {
            return feature;
        }
        List<String> arguments = new ArrayList<>(List.of(feature.name(), "on", "--project=" + root));
        if (feature.name().equals("java")) {
            arguments.add("--no-load");
        }
        StringWriter error = new StringWriter();
        // Their findings are omitted, because doctor prints the same ones.
        int exitCode = runCommand(Writer.nullWriter(), error, arguments.toArray(String[]::new));
        return exitCode <= HookbeansCommand.ERRORS_FOUND
                ? feature
                : new Feature(feature.name(), false, error.toString().strip());
    }

    private List<String> listUndoCommands(List<Feature> features) {
        String agentOptions = String.join(
                "", agents.stream().map(agent -> " --agent " + agent).toList());
        return Stream.concat(
                        features.stream()
                                .filter(Feature::switchedOn)
                                .map(feature -> "hookbeans " + feature.name() + " off"),
                        Stream.of("hookbeans hooks uninstall" + agentOptions))
                .toList();
    }

    private int runCommand(Writer out, Writer err, String... arguments) {
        return HookbeansCommand.execute(
                shared.getEnvironment(), _ -> {}, new PrintWriter(out), new PrintWriter(err, true), arguments);
    }
}
