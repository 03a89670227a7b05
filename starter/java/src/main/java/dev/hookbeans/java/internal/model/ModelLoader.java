package dev.hookbeans.java.internal.model;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.build.BuildTool;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the project's build with an extension or init script that reports the model. */
final class ModelLoader {

    static final String INIT_SCRIPT = "model.init.gradle";

    private ModelLoader() {}

    /**
     * Returns the model as JSON, and leaves the build's output in {@code model.log} of {@code stateDirectory}.
     *
     * @throws IOException with the build's first error
     */
    static String loadModel(Path root, Path stateDirectory, UserEnvironment environment) throws IOException {
        BuildTool tool = BuildTool.detect(root).orElseThrow(() -> new IOException(root + " has no build file"));
        Path directory = Files.createTempDirectory(OwnerOnlyFiles.createDirectory(stateDirectory), "model");
        try {
            Path model = directory.resolve("model.json");
            List<String> command = new ArrayList<>(tool.createCommand(root));
            command.addAll(
                    switch (tool) {
                        case MAVEN ->
                            List.of(
                                    "-B",
                                    "-ntp",
                                    "-Dmaven.ext.class.path=" + WorkerJar.extractJar(environment),
                                    "-Dhookbeans.model=" + model,
                                    "validate");
                        case GRADLE ->
                            List.of(
                                    "--init-script",
                                    Files.write(directory.resolve(INIT_SCRIPT), WorkerJar.readResource(INIT_SCRIPT))
                                            .toString(),
                                    "--no-configuration-cache",
                                    "--no-configure-on-demand",
                                    "--console=plain",
                                    "-Phookbeans.model=" + model,
                                    ":hookbeansModel");
                    });
            ProcessResult result = ProcessRunner.of(root, environment)
                    .withTimeout(Limits.JAVA_BUILD_TIMEOUT)
                    .withMergedOutput()
                    .run(command);
            Path log = stateDirectory.resolve("model.log");
            OwnerOnlyFiles.write(log, result.output());
            if (!Files.exists(model) && result.isSuccess()) {
                throw new IOException(tool.displayName()
                        + " did not report the model. It must run on JDK 17 or later (see " + log + ")");
            }
            if (!Files.exists(model)) {
                throw new IOException(tool.displayName() + " failed: " + BuildFailures.describeFailure(result)
                        + " (see " + log + ")");
            }
            return Files.readString(model);
        } finally {
            OwnerOnlyFiles.delete(directory);
        }
    }
}
