package dev.hookbeans.worker;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages on a worker's standard input and output, in Java serialization. Paths are absolute. */
public interface WorkerProtocol {

    /** A request, which has exactly one response: its own kind, or {@link Skipped}. */
    sealed interface Request extends Serializable {}

    /**
     * A request to format one file. Its response is {@link Formatted}.
     *
     * @param spotless whether {@code classPath} holds Spotless rather than spring-javaformat
     * @param configuration Spotless's serialized steps in Base64, or spring-javaformat's line separator
     */
    record Format(
            boolean spotless,
            List<String> classPath,
            @Nullable String configuration,
            String moduleDirectory,
            String file,
            String encoding,
            String source,
            boolean keepUnusedImports)
            implements Request {}

    /**
     * A request to compile one file. Its response is {@link Compiled}.
     *
     * @param previousSource the text before the edit, whose errors are not reported; null for a new file
     */
    record Compile(
            CompilerInputs inputs,
            String file,
            String source,
            @Nullable String previousSource) implements Request {}

    /** javac's inputs. The first of {@code sourceSets} holds the file, and depends on the others. */
    record CompilerInputs(
            List<Sources> sourceSets,
            List<String> classPath,
            List<String> processorPath,
            List<String> arguments,
            String encoding)
            implements Serializable {}

    /** The directories of one source set, and the build steps that may add to them. */
    record Sources(List<String> roots, List<String> outputDirectories, String buildDirectory, List<String> generators)
            implements Serializable {}

    /** The worker's response to one {@link Request}. */
    sealed interface Response extends Serializable {}

    /** The formatter's output. */
    record Formatted(String source) implements Response {}

    /** The errors that the edit introduced in the file. */
    record Compiled(List<CompileError> errors) implements Response {}

    /** The response if the request has no reliable result. */
    record Skipped(String reason) implements Response {}

    /** An error of javac or of an annotation processor. */
    record CompileError(long line, String message) implements Serializable {}
}
