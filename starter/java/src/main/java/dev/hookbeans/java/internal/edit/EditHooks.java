package dev.hookbeans.java.internal.edit;

import dev.hookbeans.Limits;
import dev.hookbeans.build.BuildTool;
import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.build.SourceFormatter;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.java.JavaSettings;
import dev.hookbeans.java.internal.model.BuildFailures;
import dev.hookbeans.java.internal.model.ModelCache;
import dev.hookbeans.java.internal.model.ModelCaches;
import dev.hookbeans.java.internal.model.ModelHooks;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.worker.WorkerProtocol.CompileError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Formats and compiles each edited Java file, and formats those files once more when the turn ends. */
public final class EditHooks implements HookProvider, AutoCloseable {

    private static final Duration WORKER_IDLE_TIMEOUT = Duration.ofMinutes(10);
    private static final int REPORTED_ERRORS = 10;

    /** The Java files that the session edited since they were last formatted in full. */
    record EditedFiles(List<String> paths) {}

    private record WorkerKey(Path stateDirectory, Path javaHome) {}

    private final Map<WorkerKey, WorkerProcess> workers = new ConcurrentHashMap<>();
    private final ModelCaches caches;

    public EditHooks(ModelCaches caches) {
        this.caches = caches;
    }

    @Override
    public boolean needsProject() {
        return true;
    }

    /** Returns the hooks. Formatting runs first, so that other hooks and the test gate see the final text. */
    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.on(PostToolUse.class)
                        .named("Java#checkEdit")
                        .matcher("Edit|Write")
                        .order(-100)
                        .timeout(Limits.JAVA_WORKER_TIMEOUT.multipliedBy(2).plusSeconds(5))
                        .onFailure(OnFailure.PASS)
                        .decide(this::checkEdit),
                Hook.on(Stop.class)
                        .named("Java#formatAtStop")
                        .order(-100)
                        .timeout(Limits.JAVA_BUILD_TIMEOUT.plus(Limits.JAVA_WORKER_TIMEOUT))
                        .onFailure(OnFailure.PASS)
                        .decide((_, call) -> formatEditedFiles(call)));
    }

    private PostToolUse.Decision checkEdit(PostToolUse event, HookCall call) throws IOException, InterruptedException {
        Path editedFile = event.cwd().resolve(call.tool(FileChangeInput.class).filePath());
        ModelCache cache = caches.findCache(call).orElse(null);
        if (cache == null || !Files.isRegularFile(editedFile)) {
            return PostToolUse.pass();
        }
        // For any file, so that an edit of a build file starts the reload at once.
        ModelCache.Entry entry = cache.findOrStartLoading(call.environment()).orElse(null);
        Path file = editedFile.toRealPath();
        if (!file.toString().endsWith(".java")) {
            return PostToolUse.pass();
        }
        recordEdit(call, file);
        JavaProject project = entry == null ? null : entry.project();
        if (project == null) {
            return ModelHooks.claimMissingModelNotice(call, entry)
                    .map(notice -> PostToolUse.addContext(notice).withSystemMessage(notice))
                    .orElse(PostToolUse.pass());
        }
        SourceChecks checks = createChecks(project, cache, call);
        JavaSettings settings = JavaSettings.read(call.projectRoot());
        Path displayPath = project.root().relativize(file);
        String previousSource = findPreviousSource(event, file);
        List<String> feedback = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        try {
            if (settings.format() && checks.formatFile(file, true)) {
                feedback.add("Hookbeans reformatted " + displayPath + " with the build's formatter. Read it again"
                        + " before you edit the lines that you just wrote.");
            }
        } catch (IOException e) {
            failures.add("Hookbeans " + e.getMessage());
        }
        try {
            List<CompileError> errors = settings.compileCheck() ? checks.compileFile(file, previousSource) : List.of();
            if (!errors.isEmpty()) {
                feedback.add(describeErrors(displayPath, errors));
            }
        } catch (IOException e) {
            failures.add("Hookbeans " + e.getMessage());
        }
        PostToolUse.Decision decision =
                feedback.isEmpty() ? PostToolUse.pass() : PostToolUse.addContext(String.join("\n", feedback));
        return failures.isEmpty() ? decision : decision.withSystemMessage(String.join("\n", failures));
    }

    private Stop.Decision formatEditedFiles(HookCall call) throws InterruptedException {
        ModelCache cache = caches.findCache(call).orElse(null);
        List<String> paths = cache == null
                ? List.of()
                : getEditedFiles(call).get().map(EditedFiles::paths).orElse(List.of());
        if (cache == null || paths.isEmpty()) {
            return Stop.pass();
        }
        JavaProject project = caches.findProject(call).orElse(null);
        if (project == null) {
            return Stop.pass(); // The files remain recorded for the next stop.
        }
        getEditedFiles(call).clear();
        if (!JavaSettings.read(call.projectRoot()).format()) {
            return Stop.pass();
        }
        SourceChecks checks = createChecks(project, cache, call);
        List<Path> files =
                paths.stream().map(Path::of).filter(Files::isRegularFile).toList();
        List<String> failures = new ArrayList<>();
        for (Path file : files) {
            try {
                checks.formatFile(file, false);
            } catch (IOException e) {
                failures.add("Hookbeans " + e.getMessage());
            }
        }
        files.stream()
                .flatMap(file -> checks.findFormattingModule(file).stream())
                .filter(module -> Objects.requireNonNull(module.formatter()).kind() == SourceFormatter.Kind.BUILD_GOAL)
                .distinct()
                .collect(Collectors.groupingBy(
                        module -> Objects.requireNonNull(module.formatter()).goal()))
                .forEach((goal, modules) -> {
                    ProcessResult result = runGoal(project, goal, modules, call);
                    if (!result.isSuccess()) {
                        failures.add("Hookbeans could not run " + goal + ": " + BuildFailures.describeFailure(result));
                    }
                });
        return failures.isEmpty() ? Stop.pass() : Stop.pass().withSystemMessage(String.join("\n", failures));
    }

    private static ProcessResult runGoal(JavaProject project, String goal, List<JavaModule> modules, HookCall call) {
        List<String> command = new ArrayList<>(project.buildTool().createCommand(project.root()));
        if (project.buildTool() == BuildTool.MAVEN) {
            command.addAll(List.of(
                    "-B", "-ntp", "-pl", modules.stream().map(JavaModule::id).collect(Collectors.joining(","))));
        }
        command.add(goal);
        return ProcessRunner.of(project.root(), call.environment())
                .withTimeout(Limits.JAVA_BUILD_TIMEOUT)
                .withMergedOutput()
                .run(command);
    }

    /**
     * Returns the text of {@code file} before the edit. Claude Code reports the previous text. For another agent's
     * edit, the replacement is reversed.
     */
    private static @Nullable String findPreviousSource(PostToolUse event, Path file) throws IOException {
        JsonNode original = event.toolResponse().path("originalFile");
        if (original.isString()) {
            return original.asString();
        }
        String newString = event.toolInput().path("new_string").asString("");
        String source = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        int index = source.indexOf(newString);
        return index >= 0 && index == source.lastIndexOf(newString)
                ? source.replace(newString, event.toolInput().path("old_string").asString(""))
                : null;
    }

    private static String describeErrors(Path file, List<CompileError> errors) {
        String omitted = errors.size() > REPORTED_ERRORS ? "\n" + (errors.size() - REPORTED_ERRORS) + " more" : "";
        return errors.stream()
                .limit(REPORTED_ERRORS)
                .map(error -> file + ":" + error.line() + ": error: " + error.message())
                .collect(Collectors.joining("\n", "This edit introduced compile errors:\n", omitted));
    }

    private SourceChecks createChecks(JavaProject project, ModelCache cache, HookCall call) {
        Path directory = cache.getDirectory();
        return new SourceChecks(
                project,
                directory,
                call.environment(),
                javaHome -> workers.computeIfAbsent(
                        new WorkerKey(directory, javaHome),
                        _ -> new WorkerProcess(javaHome, directory, Limits.JAVA_WORKER_TIMEOUT, WORKER_IDLE_TIMEOUT)));
    }

    private static void recordEdit(HookCall call, Path file) {
        SessionState<EditedFiles> state = getEditedFiles(call);
        if (state.get()
                .filter(edited -> edited.paths().contains(file.toString()))
                .isEmpty()) {
            state.update(
                    new EditedFiles(List.of()),
                    edited -> new EditedFiles(Stream.concat(edited.paths().stream(), Stream.of(file.toString()))
                            .distinct()
                            .toList()));
        }
    }

    private static SessionState<EditedFiles> getEditedFiles(HookCall call) {
        return call.state("java.edited-files", EditedFiles.class);
    }

    @Override
    public void close() {
        workers.values().forEach(WorkerProcess::close);
    }
}
