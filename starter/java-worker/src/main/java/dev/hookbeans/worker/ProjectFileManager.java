package dev.hookbeans.worker;

import dev.hookbeans.worker.WorkerProtocol.CompilerInputs;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Keeps a source set's jars indexed and its processors' classes loaded between compilations. */
final class ProjectFileManager extends ForwardingJavaFileManager<StandardJavaFileManager> {

    private final URLClassLoader processorLoader;
    private List<SourceTree> trees = List.of();

    ProjectFileManager(JavaCompiler compiler, CompilerInputs inputs, Path outputDirectory) throws IOException {
        super(compiler.getStandardFileManager(null, Locale.ROOT, Charset.forName(inputs.encoding())));
        processorLoader = FormatterRunner.createClassLoader(
                inputs.processorPath().isEmpty() ? inputs.classPath() : inputs.processorPath());
        Stream<String> outputDirectories =
                inputs.sourceSets().stream().flatMap(sources -> sources.outputDirectories().stream());
        fileManager.setLocationFromPaths(
                StandardLocation.CLASS_PATH,
                Stream.concat(outputDirectories, inputs.classPath().stream())
                        .map(Path::of)
                        .filter(Files::exists)
                        .toList());
        if (!inputs.processorPath().isEmpty()) {
            fileManager.setLocationFromPaths(
                    StandardLocation.ANNOTATION_PROCESSOR_PATH,
                    inputs.processorPath().stream().map(Path::of).toList());
        }
        fileManager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(outputDirectory));
        fileManager.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(outputDirectory));
    }

    void setSources(List<SourceTree> trees, List<Path> generatedRoots) throws IOException {
        this.trees = trees;
        fileManager.setLocationFromPaths(
                StandardLocation.SOURCE_PATH,
                Stream.concat(trees.stream().flatMap(tree -> tree.roots().stream()), generatedRoots.stream())
                        .filter(Files::isDirectory)
                        .toList());
    }

    boolean hasProcessors() {
        return processorLoader.findResource("META-INF/services/javax.annotation.processing.Processor") != null;
    }

    /** Resets Lombok's static flag before a compilation. MapStruct waits for Lombok until that flag is set. */
    void resetLombokState() throws ReflectiveOperationException {
        String type = "lombok.launch.AnnotationProcessorHider$AstModificationNotifierData";
        if (processorLoader.findResource(type.replace('.', '/') + ".class") != null) {
            Field invoked = processorLoader.loadClass(type).getField("lombokInvoked");
            invoked.setAccessible(true);
            invoked.setBoolean(null, false);
        }
    }

    Iterable<? extends JavaFileObject> getSourceFiles(List<Path> files) {
        return fileManager.getJavaFileObjectsFromPaths(files);
    }

    /** Returns a child class loader, because javac closes a loader that is closeable. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return new ClassLoader(processorLoader) {};
    }

    /** Hides module declarations: several source sets can share one compilation only in the unnamed module. */
    @Override
    public @Nullable JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind)
            throws IOException {
        return location instanceof StandardLocation && name.equals("module-info")
                ? null
                : super.getJavaFileForInput(location, name, kind);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        Iterable<JavaFileObject> files = super.list(location, packageName, kinds, recurse);
        if (location != StandardLocation.CLASS_PATH) {
            return files;
        }
        List<JavaFileObject> current = new ArrayList<>();
        for (JavaFileObject file : files) {
            if (!isOrphaned(file)) {
                current.add(file);
            }
        }
        return current;
    }

    private boolean isOrphaned(JavaFileObject file) throws IOException {
        for (SourceTree tree : trees) {
            if (file.getKind() == JavaFileObject.Kind.CLASS && tree.isOrphaned(fileManager.asPath(file))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        try (processorLoader) {
            super.close();
        }
    }
}
