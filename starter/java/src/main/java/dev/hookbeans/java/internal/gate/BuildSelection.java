package dev.hookbeans.java.internal.gate;

import dev.hookbeans.build.BuildTool;
import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.git.ProjectFiles;
import dev.hookbeans.java.JavaSettings.GateScope;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the gate builds. It excludes tests instead of naming them, so that the build's own includes and excludes apply.
 *
 * @param moduleIds the modules to build with their dependencies; empty for all
 * @param excludedTests test classes that the change cannot reach, as in {@code com/example/PriceTests}
 */
record BuildSelection(boolean runsTests, List<String> moduleIds, Set<String> excludedTests) {

    private static final Pattern SOURCE_OR_RESOURCE =
            Pattern.compile(".*\\.(java|kt|groovy|scala)|(.*/)?src/[^/]+/resources/.+");

    /** Whether a change to the file at {@code relativePath} can change the result of a build. */
    static boolean isBuildInput(Path relativePath) {
        return BuildTool.isBuildFile(relativePath)
                || SOURCE_OR_RESOURCE
                        .matcher(relativePath.toString().replace('\\', '/'))
                        .matches();
    }

    /** Selects what {@code changedFiles} can affect. Without a {@code model}, every module is built. */
    static BuildSelection select(GateScope scope, Path root, List<Path> changedFiles, @Nullable JavaProject model) {
        boolean runsTests = scope != GateScope.COMPILE;
        if (scope == GateScope.ALL
                || changedFiles.stream().map(root::relativize).anyMatch(BuildTool::isBuildFile)) {
            return new BuildSelection(runsTests, List.of(), Set.of());
        }
        List<JavaModule> modules = model == null ? List.of() : model.findAffectedModules(changedFiles);
        List<String> moduleIds =
                model == null || modules.size() == model.modules().size()
                        ? List.of()
                        : modules.stream().map(JavaModule::id).toList();
        if (!runsTests) {
            return new BuildSelection(false, moduleIds, Set.of());
        }
        Predicate<Path> isInAffectedModule = file ->
                model == null || model.findModule(file).map(modules::contains).orElse(true);
        SourceGraph graph = new SourceGraph(root, ProjectFiles.list(root));
        Set<Path> reachable = graph.findReachableSources(changedFiles);
        Set<String> excluded = new TreeSet<>();
        Set<String> included = new TreeSet<>();
        graph.getTestClasses()
                .forEach((file, name) ->
                        (reachable.contains(file) && isInAffectedModule.test(file) ? included : excluded).add(name));
        // Two modules may have a class of the same name.
        excluded.removeAll(included);
        return new BuildSelection(true, moduleIds, excluded);
    }
}
