package dev.hookbeans.worker;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.hookbeans.worker.WorkerProtocol.Compile;
import dev.hookbeans.worker.WorkerProtocol.CompileError;
import dev.hookbeans.worker.WorkerProtocol.Compiled;
import dev.hookbeans.worker.WorkerProtocol.CompilerInputs;
import dev.hookbeans.worker.WorkerProtocol.Response;
import dev.hookbeans.worker.WorkerProtocol.Skipped;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Type-checks one file against the last build's classes and the sources that are newer. Annotation processors see only
 * the files that javac is given, so errors are confirmed by a second pass over every uncompiled source.
 */
final class CompileChecker {

    private static final int CACHED_FILE_MANAGERS = 6;
    private static final Pattern UNRESOLVED =
            Pattern.compile("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist|cant\\.access|import\\.static\\.not).*");

    /** A diagnostic without references to the compiler's state. {@code location} is empty in the checked file. */
    private record Problem(String location, String code, CompileError error) {

        boolean isInCheckedFile() {
            return location.isEmpty();
        }

        boolean isUnresolvedSymbol() {
            return UNRESOLVED.matcher(code).matches();
        }
    }

    /** The result of one javac run. */
    private record Analysis(boolean parsed, List<Problem> problems) {}

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final Map<List<?>, ProjectFileManager> fileManagers = new LinkedHashMap<>(16, 0.75f, true);
    private final Path outputDirectory;

    CompileChecker(Path outputDirectory) {
        this.outputDirectory = outputDirectory;
    }

    Response check(Compile request) throws IOException, ReflectiveOperationException {
        List<SourceTree> trees =
                request.inputs().sourceSets().stream().map(SourceTree::new).toList();
        ProjectFileManager fileManager = getFileManager(request.inputs());
        fileManager.setSources(trees, List.of());
        List<Path> uncompiled = new ArrayList<>();
        Analysis analysis = analyze(request, request.source(), fileManager, uncompiled);
        if (analysis.problems().isEmpty()) {
            return new Compiled(List.of());
        }
        if (analysis.parsed()) {
            List<Path> generatedRoots = new ArrayList<>();
            for (SourceTree tree : trees) {
                generatedRoots.addAll(tree.findGeneratedRoots());
                if (fileManager.hasProcessors()) {
                    uncompiled.addAll(tree.findUncompiledSources());
                }
            }
            uncompiled.removeIf(Path.of(request.file())::equals);
            if (!generatedRoots.isEmpty() || !uncompiled.isEmpty()) {
                fileManager.setSources(trees, generatedRoots);
                analysis = analyze(request, request.source(), fileManager, uncompiled);
            }
            Optional<String> reason = findReasonForDistrust(analysis.problems(), trees, request.inputs());
            if (reason.isPresent()) {
                return new Skipped(reason.get());
            }
        }
        List<CompileError> errors = listErrorsInCheckedFile(analysis);
        String previousSource = request.previousSource();
        if (previousSource != null && !errors.isEmpty()) {
            for (CompileError old :
                    listErrorsInCheckedFile(analyze(request, previousSource, fileManager, uncompiled))) {
                errors.stream()
                        .filter(error -> error.message().equals(old.message()))
                        .min(Comparator.comparingLong(error -> Math.abs(error.line() - old.line())))
                        .ifPresent(errors::remove);
            }
        }
        return new Compiled(errors);
    }

    private static List<CompileError> listErrorsInCheckedFile(Analysis analysis) {
        return analysis.problems().stream()
                .filter(Problem::isInCheckedFile)
                .map(Problem::error)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Optional<String> findReasonForDistrust(
            List<Problem> problems, List<SourceTree> trees, CompilerInputs inputs) {
        for (Problem problem : problems) {
            if (!problem.isInCheckedFile() && !problem.isUnresolvedSymbol()) {
                return Optional.of(
                        problem.location() + " has an error: " + problem.error().message());
            }
        }
        return problems.stream().anyMatch(Problem::isUnresolvedSymbol)
                ? trees.stream()
                        .flatMap(tree -> tree.findGenerationProblem().stream())
                        .findFirst()
                        .or(() -> findMissingLibrary(inputs))
                : Optional.empty();
    }

    /**
     * Finds a library of {@code inputs} that does not exist. A processor that is a module of the project, or a jar of
     * an included build, exists only after a build.
     */
    private static Optional<String> findMissingLibrary(CompilerInputs inputs) {
        return Stream.concat(inputs.classPath().stream(), inputs.processorPath().stream())
                .filter(library -> !Files.exists(Path.of(library)))
                .findFirst()
                .map(library -> library + " is missing; run the build once");
    }

    private Analysis analyze(Compile request, String source, ProjectFileManager fileManager, List<Path> otherFiles)
            throws IOException, ReflectiveOperationException {
        for (Path generated : SourceTree.listFiles(outputDirectory)) {
            Files.delete(generated);
        }
        fileManager.resetLombokState();
        JavaFileObject checkedFile = new InMemorySource(request.file(), source);
        List<JavaFileObject> files = new ArrayList<>(List.of(checkedFile));
        fileManager.getSourceFiles(otherFiles).forEach(files::add);
        List<Problem> problems = new ArrayList<>();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                JavaFileObject file = diagnostic.getSource();
                String location = file == null ? "The compilation" : file.getName() + ":" + diagnostic.getLineNumber();
                problems.add(new Problem(
                        file != null && file.toUri().equals(checkedFile.toUri()) ? "" : location,
                        String.valueOf(diagnostic.getCode()),
                        new CompileError(diagnostic.getLineNumber(), diagnostic.getMessage(Locale.ROOT))));
            }
        };
        List<String> options = new ArrayList<>(request.inputs().arguments());
        options.addAll(List.of("-XDshould-stop.ifError=FLOW", "-implicit:none", "-nowarn", "-Xlint:none"));
        JavacTask task = (JavacTask) compiler.getTask(Writer.nullWriter(), fileManager, listener, options, null, files);
        try {
            task.parse();
            if (!problems.isEmpty()) {
                return new Analysis(problems.stream().noneMatch(Problem::isInCheckedFile), problems);
            }
            // The public API attributes every class that was entered; the implementation accepts a selection.
            List<Element> checkedClasses = new ArrayList<>();
            for (Object entered :
                    (Iterable<?>) task.getClass().getMethod("enter").invoke(task)) {
                TreePath path = Trees.instance(task).getPath((Element) entered);
                if (path != null
                        && path.getCompilationUnit().getSourceFile().toUri().equals(checkedFile.toUri())) {
                    checkedClasses.add((Element) entered);
                }
            }
            task.getClass().getMethod("analyze", Iterable.class).invoke(task, checkedClasses);
            return new Analysis(true, problems);
        } finally {
            // Closes the archive of --release, which otherwise only code generation does.
            Method cleanup = task.getClass().getDeclaredMethod("cleanup");
            cleanup.setAccessible(true);
            cleanup.invoke(task);
        }
    }

    /**
     * Returns the cached file manager for {@code inputs}. It caches the contents of jars and the absence of
     * directories, so both are part of its key.
     */
    private ProjectFileManager getFileManager(CompilerInputs inputs) throws IOException {
        List<?> key = List.of(
                inputs,
                Stream.concat(inputs.classPath().stream(), inputs.processorPath().stream())
                        .map(jar -> SourceTree.getModifiedMillis(Path.of(jar)))
                        .toList(),
                inputs.sourceSets().stream()
                        .flatMap(sources -> sources.outputDirectories().stream())
                        .map(directory -> Files.exists(Path.of(directory)))
                        .toList());
        ProjectFileManager fileManager = fileManagers.get(key);
        if (fileManager == null) {
            if (fileManagers.size() == CACHED_FILE_MANAGERS) {
                Map.Entry<List<?>, ProjectFileManager> eldest =
                        fileManagers.entrySet().iterator().next();
                eldest.getValue().close();
                fileManagers.remove(eldest.getKey());
            }
            fileManager = new ProjectFileManager(compiler, inputs, outputDirectory);
            fileManagers.put(key, fileManager);
        }
        return fileManager;
    }
}
