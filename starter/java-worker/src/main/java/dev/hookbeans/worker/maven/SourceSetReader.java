package dev.hookbeans.worker.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.DependencyRequest;

/** Reads a module's main and test source sets from its execution plan and its dependency graph. */
@SuppressWarnings("deprecation") // Maven 3.9 lacks the replacement of Artifact.getFile.
final class SourceSetReader {

    private static final Set<String> MAIN_SCOPES = Set.of("compile", "provided", "system");
    private static final Pattern NON_GENERATOR = Pattern.compile(
            ".*(maven-compiler|maven-resources|build-helper|checkstyle|enforcer|spotless|format|fmt|impsort|sortpom"
                    + "|license|git-commit|jacoco|flatten|pmd|toolchains).*");

    private final MavenSession session;
    private final MavenProject project;
    private final List<MojoExecution> plan;
    private final List<Dependency> dependencies = new ArrayList<>();

    SourceSetReader(MavenSession session, MavenProject project) throws Exception {
        this.session = session;
        this.project = project;
        this.plan = ModelExtension.lookUpComponent(session, LifecycleExecutor.class)
                .calculateExecutionPlan(session, "test-compile")
                .getMojoExecutions();
        // The reactor's own modules may never have been built, so they are collected but not resolved.
        var request = new DefaultDependencyResolutionRequest(project, session.getRepositorySession())
                .setResolutionFilter((node, parents) -> node.getDependency() == null
                        || findModule(node.getArtifact()).isEmpty());
        collectDependencies(ModelExtension.lookUpComponent(session, ProjectDependenciesResolver.class)
                .resolve(request)
                .getDependencyGraph());
    }

    List<Map<String, Object>> readSourceSets() throws Exception {
        List<Map<String, Object>> sourceSets = new ArrayList<>();
        for (String goal : List.of("compile", "testCompile")) {
            // A build with Kotlin replaces the default execution by one of its own.
            List<MojoConfiguration> executions =
                    findExecutions("maven-compiler-plugin", goal).toList();
            if (!executions.isEmpty()) {
                sourceSets.add(readSourceSet(executions.get(0), goal.equals("testCompile")));
            }
        }
        return sourceSets;
    }

    private Map<String, Object> readSourceSet(MojoConfiguration compiler, boolean test) throws Exception {
        List<File> classPath = new ArrayList<>();
        List<Map<String, String>> references = new ArrayList<>();
        if (test) {
            references.add(Map.of("module", ModelExtension.getModuleId(project), "sourceSet", "main"));
        }
        for (Dependency dependency : dependencies) {
            Artifact artifact = dependency.getArtifact();
            if ((test || MAIN_SCOPES.contains(dependency.getScope()))
                    && artifact.getExtension().equals("jar")) {
                String sourceSet = artifact.getClassifier().equals("tests") ? "test" : "main";
                findModule(artifact)
                        .ifPresentOrElse(
                                module -> references.add(
                                        Map.of("module", ModelExtension.getModuleId(module), "sourceSet", sourceSet)),
                                () -> classPath.add(artifact.getFile()));
            }
        }
        var build = project.getBuild();
        Stream<String> addedRoots = findExecutions("build-helper-maven-plugin", test ? "add-test-source" : "add-source")
                .flatMap(helper -> helper.listValues("sources").stream());
        List<String> roots = test ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots();
        return Map.of(
                "name", test ? "test" : "main",
                "sourceRoots",
                        Stream.concat(roots.stream(), addedRoots)
                                .map(root -> project.getBasedir()
                                        .toPath()
                                        .resolve(root)
                                        .normalize()
                                        .toString())
                                .toList(),
                "outputDirectories", List.of(test ? build.getTestOutputDirectory() : build.getOutputDirectory()),
                "classPath", classPath,
                "dependencies", references,
                "processorPath", resolveProcessorPath(compiler),
                "compilerArguments", readArguments(compiler),
                "encoding", compiler.findValue("encoding").orElse("UTF-8"),
                "generators", findGenerators(test),
                "javaHome", System.getProperty("java.home"));
    }

    private static List<String> readArguments(MojoConfiguration compiler) {
        List<String> arguments = new ArrayList<>();
        Optional<String> release = compiler.findValue("testRelease").or(() -> compiler.findValue("release"));
        release.ifPresent(value -> arguments.addAll(List.of("--release", value)));
        if (release.isEmpty()) {
            compiler.findValue("testSource")
                    .or(() -> compiler.findValue("source"))
                    .ifPresent(value -> arguments.addAll(List.of("-source", value)));
        }
        compiler.findValue("proc").ifPresent(value -> arguments.add("-proc:" + value));
        compiler.findValue("parameters").filter("true"::equals).ifPresent(value -> arguments.add("-parameters"));
        compiler.findValue("enablePreview")
                .filter("true"::equals)
                .ifPresent(value -> arguments.add("--enable-preview"));
        List<String> processors = compiler.listValues("annotationProcessors");
        if (!processors.isEmpty()) {
            arguments.addAll(List.of("-processor", String.join(",", processors)));
        }
        compiler.findValue("compilerArgument").ifPresent(arguments::add);
        arguments.addAll(compiler.listValues("compilerArgs"));
        return arguments;
    }

    private List<File> resolveProcessorPath(MojoConfiguration compiler) throws Exception {
        CollectRequest request = new CollectRequest().setRepositories(project.getRemoteProjectRepositories());
        List<File> path = new ArrayList<>();
        for (Xpp3Dom element : compiler.listElements("annotationProcessorPaths")) {
            Artifact artifact = readArtifact(compiler, element);
            findModule(artifact)
                    .ifPresentOrElse(
                            module -> path.add(new File(module.getBuild().getOutputDirectory())),
                            () -> request.addDependency(new Dependency(artifact, "runtime")));
        }
        if (!request.getDependencies().isEmpty()) {
            ModelExtension.lookUpComponent(session, RepositorySystem.class)
                    .resolveDependencies(session.getRepositorySession(), new DependencyRequest(request, null))
                    .getArtifactResults()
                    .forEach(result -> path.add(result.getArtifact().getFile()));
        }
        return path;
    }

    private Artifact readArtifact(MojoConfiguration compiler, Xpp3Dom element) {
        String[] coordinates = Stream.of("groupId", "artifactId", "classifier", "version")
                .map(name -> Optional.ofNullable(element.getChild(name))
                        .flatMap(compiler::evaluate)
                        .orElse(""))
                .toArray(String[]::new);
        String managedVersion = Stream.ofNullable(project.getDependencyManagement())
                .flatMap(management -> management.getDependencies().stream())
                .filter(managed -> managed.getGroupId().equals(coordinates[0])
                        && managed.getArtifactId().equals(coordinates[1]))
                .map(managed -> managed.getVersion())
                .findFirst()
                .orElse("");
        String version = coordinates[3].isEmpty() ? managedVersion : coordinates[3];
        return new DefaultArtifact(coordinates[0], coordinates[1], coordinates[2], "jar", version);
    }

    private List<String> findGenerators(boolean test) {
        Set<String> phases = test
                ? Set.of("generate-test-sources", "process-test-sources", "test-compile")
                : Set.of("generate-sources", "process-sources", "compile");
        return plan.stream()
                .filter(execution -> phases.contains(execution.getLifecyclePhase()))
                .map(MojoExecution::getArtifactId)
                .filter(NON_GENERATOR.asMatchPredicate().negate())
                .distinct()
                .toList();
    }

    private Stream<MojoConfiguration> findExecutions(String artifactId, String goal) {
        return plan.stream()
                .filter(execution -> execution.getArtifactId().equals(artifactId)
                        && execution.getGoal().equals(goal))
                .map(execution -> new MojoConfiguration(session, execution));
    }

    private void collectDependencies(DependencyNode parent) {
        for (DependencyNode node : parent.getChildren()) {
            dependencies.add(node.getDependency());
            collectDependencies(node);
        }
    }

    private Optional<MavenProject> findModule(Artifact artifact) {
        return session.getProjects().stream()
                .filter(module -> module.getGroupId().equals(artifact.getGroupId())
                        && module.getArtifactId().equals(artifact.getArtifactId())
                        && module.getVersion().equals(artifact.getBaseVersion()))
                .findFirst();
    }
}
