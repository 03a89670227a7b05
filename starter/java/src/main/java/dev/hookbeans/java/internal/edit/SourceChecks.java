package dev.hookbeans.java.internal.edit;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.build.SourceFormatter;
import dev.hookbeans.build.SourceSet;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.java.internal.model.SkippedChecks;
import dev.hookbeans.worker.WorkerProtocol;
import dev.hookbeans.worker.WorkerProtocol.CompileError;
import dev.hookbeans.worker.WorkerProtocol.CompilerInputs;
import dev.hookbeans.worker.WorkerProtocol.Response;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.AntPathMatcher;

/**
 * Formats and compiles single files of a project.
 *
 * @param workers returns the project's worker on a JDK
 */
record SourceChecks(
        JavaProject project, Path stateDirectory, UserEnvironment environment, Function<Path, WorkerProcess> workers) {

    private static final AntPathMatcher PATH_MATCHER = new AntPathMatcher();

    /** The innermost module whose formatter applies to {@code file}. */
    Optional<JavaModule> findFormattingModule(Path file) {
        return project.modules().stream()
                .filter(module -> file.startsWith(module.directory()) && isFormattedBy(module, file))
                .max(Comparator.comparingInt(module -> module.directory().getNameCount()));
    }

    /**
     * Formats {@code file} in place, unless it does not parse, is excluded, or changes meanwhile.
     *
     * @return whether the file was changed
     * @throws IOException if the formatter failed
     */
    boolean formatFile(Path file, boolean keepUnusedImports) throws IOException, InterruptedException {
        JavaModule module = findFormattingModule(file).orElse(null);
        SourceFormatter formatter = module == null ? null : module.formatter();
        if (module == null || formatter == null || formatter.kind() == SourceFormatter.Kind.BUILD_GOAL) {
            return false;
        }
        String check = "formatting of " + project.root().relativize(file);
        Charset charset = findCharset(file);
        TextFile original = TextFile.read(file);
        String source = new String(original.bytes(), charset);
        if (!Arrays.equals(source.getBytes(charset), original.bytes())) {
            throw recordFailure(check, "the file is not valid " + charset);
        }
        var request = new WorkerProtocol.Format(
                formatter.kind() == SourceFormatter.Kind.SPOTLESS,
                CompilerInputsFactory.toStrings(formatter.classPath().stream()),
                formatter.configuration(),
                module.directory().toString(),
                file.toString(),
                charset.name(),
                source,
                keepUnusedImports);
        Response response = sendRequest(check, project.javaHome(), request);
        if (response instanceof WorkerProtocol.Skipped(String reason)) {
            throw recordFailure(check, reason);
        }
        String formatted = ((WorkerProtocol.Formatted) response).source();
        if (formatted.equals(source)) {
            return false;
        }
        try {
            // A separate state directory prevents these backups from evicting those that the console can undo.
            original.replace(formatted.getBytes(charset), Files.isExecutable(file))
                    .apply(environment.with("XDG_STATE_HOME", stateDirectory.toString()));
            return true;
        } catch (DocumentException.Conflict _) {
            return false;
        }
    }

    /**
     * Returns the errors in {@code file} that {@code previousSource} does not have. Returns none if the result cannot be
     * trusted, and records why.
     *
     * @throws IOException if the worker failed
     */
    List<CompileError> compileFile(Path file, @Nullable String previousSource)
            throws IOException, InterruptedException {
        JavaModule module = project.findModule(file).orElse(null);
        SourceSet sourceSet = module == null ? null : module.findSourceSet(file).orElse(null);
        if (module == null || sourceSet == null || file.endsWith("module-info.java")) {
            return List.of();
        }
        String check = "compile check of " + project.root().relativize(file);
        CompilerInputs inputs = CompilerInputsFactory.createInputs(project, module, sourceSet);
        String source = new String(Files.readAllBytes(file), findCharset(file));
        Response response = sendRequest(
                check,
                sourceSet.javaHome(),
                new WorkerProtocol.Compile(inputs, file.toString(), source, previousSource));
        if (response instanceof WorkerProtocol.Skipped(String reason)) {
            new SkippedChecks(stateDirectory).recordReason(check, reason);
            return List.of();
        }
        return ((WorkerProtocol.Compiled) response).errors();
    }

    private Response sendRequest(String check, Path javaHome, WorkerProtocol.Request request)
            throws IOException, InterruptedException {
        new SkippedChecks(stateDirectory).clearReason(check);
        try {
            return workers.apply(javaHome).send(request, environment);
        } catch (IOException e) {
            throw recordFailure(check, Objects.toString(e.getMessage()));
        }
    }

    private IOException recordFailure(String check, String reason) {
        new SkippedChecks(stateDirectory).recordReason(check, reason);
        return new IOException("skipped the " + check + ": " + reason);
    }

    private Charset findCharset(Path file) {
        return Charset.forName(project.findModule(file)
                .flatMap(module -> module.findSourceSet(file))
                .map(SourceSet::encoding)
                .orElse("UTF-8"));
    }

    private static boolean isFormattedBy(JavaModule module, Path file) {
        SourceFormatter formatter = module.formatter();
        String path = module.directory().relativize(file).toString().replace(File.separatorChar, '/');
        return formatter != null
                && !file.startsWith(module.buildDirectory())
                && matchesAny(formatter.includes(), path)
                && !matchesAny(formatter.excludes(), path);
    }

    private static boolean matchesAny(List<String> patterns, String path) {
        return patterns.stream()
                .map(pattern -> pattern.replace('\\', '/'))
                .anyMatch(pattern -> PATH_MATCHER.match(pattern.endsWith("/") ? pattern + "**" : pattern, path));
    }
}
