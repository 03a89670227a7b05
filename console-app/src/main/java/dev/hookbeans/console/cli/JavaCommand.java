package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.java.JavaSettings;
import dev.hookbeans.java.internal.model.ModelCache;
import dev.hookbeans.java.internal.model.ProjectFacts;
import dev.hookbeans.java.internal.model.SkippedChecks;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hookbeans java}: switches the Java feedback loop, and prints its state. Only {@code on} runs the build. */
@Command(
        name = "java",
        description =
                "Switch formatting, compile checks and the test gate on or off in a project, or show their state.",
        mixinStandardHelpOptions = true)
final class JavaCommand implements Callable<Integer> {

    /** The operation that the command's argument selects. */
    enum Operation {
        STATUS,
        ON,
        OFF
    }

    /** The command's output. {@code model} is ready, outdated, failed or missing. */
    record Status(
            String project,
            boolean on,
            String model,
            List<String> facts,
            List<String> problems,
            List<String> skipped) {}

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(arity = "0..1", paramLabel = "ACTION", description = "status (the default), on or off.")
    private Operation operation = Operation.STATUS;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A directory of the project. Default: this directory.")
    private Path directory = Path.of("");

    @Option(names = "--no-load", description = "With on: leave loading the project model to the next session.")
    private boolean skipsLoading;

    @Override
    public Integer call() {
        Path start = directory.toAbsolutePath().normalize();
        if (!Files.isDirectory(start)) {
            throw new IllegalArgumentException(start + " is not a directory.");
        }
        UserEnvironment environment = shared.getEnvironment();
        FeatureSwitch featureSwitch = new FeatureSwitch(environment, "java");
        FeatureSwitch.Location location = featureSwitch.findLocation(start);
        Optional<Path> buildRoot = ModelCache.findBuildRoot(location.root()).or(() -> ModelCache.findBuildRoot(start));
        Optional<ModelCache> cache = buildRoot.map(root -> new ModelCache(root, environment));
        if (operation == Operation.ON && cache.isEmpty()) {
            throw new IllegalArgumentException(location.root() + " has no Maven or Gradle build, or several in its"
                    + " subdirectories. Give the directory of one with --project.");
        }
        if (operation != Operation.STATUS) {
            featureSwitch.setOn(location, operation == Operation.ON);
        }
        if (operation == Operation.ON) {
            BuiltInHooksInstaller.installIfMissing(environment, location.root(), "Java#")
                    .forEach(shared.getErr()::println);
        }
        if (operation == Operation.ON && !skipsLoading) {
            shared.getErr().println("Asking the build for the project model...");
            shared.getErr().flush();
            cache.orElseThrow().load(environment);
        }
        boolean on = featureSwitch.isOn(location);
        Status status = readStatus(location.root(), on, cache.filter(_ -> on).orElse(null));
        if (shared.isJsonFormat()) {
            shared.printJson(status);
        } else {
            printStatus(status);
        }
        return status.problems().isEmpty() ? HookbeansCommand.OK : HookbeansCommand.ERRORS_FOUND;
    }

    private static Status readStatus(Path root, boolean on, @Nullable ModelCache cache) {
        List<String> problems = new ArrayList<>(on ? JavaSettings.read(root).problems() : List.of());
        ModelCache.Entry entry = cache == null ? null : cache.readStored().orElse(null);
        if (cache == null || entry == null) {
            return new Status(root.toString(), on, "missing", List.of(), problems, List.of());
        }
        JavaProject project = entry.project();
        Optional.ofNullable(entry.failure()).ifPresent(problems::add);
        String model = project == null ? "failed" : ModelCache.matchesBuildFiles(entry) ? "ready" : "outdated";
        return new Status(
                root.toString(),
                on,
                model,
                project == null ? List.of() : ProjectFacts.describeProject(project),
                problems,
                new SkippedChecks(cache.getDirectory()).listReasons());
    }

    private void printStatus(Status status) {
        PrintWriter out = shared.getOut();
        out.println("The Java feedback loop is " + (status.on() ? "on" : "off") + " in " + status.project() + ".");
        if (status.on()) {
            out.println("  Project model: " + status.model()
                    + (status.model().equals("ready") ? "" : "; the next session loads it"));
        }
        status.facts().forEach(fact -> out.println("  " + fact));
        status.problems().forEach(problem -> out.println("Problem: " + problem));
        status.skipped().forEach(reason -> out.println("Skipped the " + reason));
    }
}
