package dev.hookbeans.java.internal.edit;

import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.build.SourceSet;
import dev.hookbeans.worker.WorkerProtocol.CompilerInputs;
import dev.hookbeans.worker.WorkerProtocol.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Derives javac's inputs from the model. The source sets that a file depends on may have to be read from source, so
 * their libraries and processors are included.
 */
final class CompilerInputsFactory {

    /** The options that affect which programs are valid. Lint options and plugins, such as Error Prone, are dropped. */
    private static final Pattern OPTION = Pattern.compile(
            "-A.+|-proc:(none|full)|-parameters|--enable-preview|-XDignore\\.symbol\\.file|--(release|source|add-exports|add-modules)=.+");

    private static final Pattern OPTION_WITH_VALUE =
            Pattern.compile("--release|--?source|-processor|--add-exports|--add-modules");

    private CompilerInputsFactory() {}

    static CompilerInputs createInputs(JavaProject project, JavaModule module, SourceSet sourceSet) {
        Map<SourceSet.Reference, Map.Entry<JavaModule, SourceSet>> closure = new LinkedHashMap<>();
        collectSourceSets(project, new SourceSet.Reference(module.id(), sourceSet.name()), closure);
        List<SourceSet> sourceSets =
                closure.values().stream().map(Map.Entry::getValue).toList();
        List<String> processorPath = mergePaths(sourceSets, SourceSet::processorPath);
        List<String> arguments = selectArguments(sourceSet.compilerArguments());
        if (sourceSet.processorPath().isEmpty() && !processorPath.isEmpty()) {
            arguments.remove("-proc:none");
        }
        List<Sources> sources = closure.values().stream()
                .map(entry -> new Sources(
                        toStrings(entry.getValue().sourceRoots().stream()),
                        toStrings(entry.getValue().outputDirectories().stream()),
                        entry.getKey().buildDirectory().toString(),
                        entry.getValue().generators()))
                .toList();
        return new CompilerInputs(
                sources, mergePaths(sourceSets, SourceSet::classPath), processorPath, arguments, sourceSet.encoding());
    }

    static List<String> selectArguments(List<String> buildArguments) {
        List<String> selected = new ArrayList<>();
        for (int index = 0; index < buildArguments.size(); index++) {
            String argument = buildArguments.get(index);
            if (OPTION.matcher(argument).matches()) {
                selected.add(argument);
            } else if (OPTION_WITH_VALUE.matcher(argument).matches() && index + 1 < buildArguments.size()) {
                selected.addAll(buildArguments.subList(index, index + 2));
            }
        }
        // The check compiles in the unnamed module, which therefore needs each export.
        selected.replaceAll(
                argument -> argument.replaceFirst("^((?:--add-exports=)?[\\w.]+/[\\w.]+)=.*", "$1=ALL-UNNAMED"));
        return selected;
    }

    private static void collectSourceSets(
            JavaProject project,
            SourceSet.Reference reference,
            Map<SourceSet.Reference, Map.Entry<JavaModule, SourceSet>> closure) {
        for (JavaModule module : project.modules()) {
            for (SourceSet sourceSet : module.sourceSets()) {
                if (module.id().equals(reference.module())
                        && sourceSet.name().equals(reference.sourceSet())
                        && closure.putIfAbsent(reference, Map.entry(module, sourceSet)) == null) {
                    sourceSet.dependencies().forEach(dependency -> collectSourceSets(project, dependency, closure));
                }
            }
        }
    }

    private static List<String> mergePaths(List<SourceSet> sourceSets, Function<SourceSet, List<Path>> paths) {
        return toStrings(sourceSets.stream().map(paths).flatMap(List::stream).distinct());
    }

    static List<String> toStrings(Stream<Path> paths) {
        return paths.map(Path::toString).toList();
    }
}
