package dev.hookbeans.worker.maven;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.slf4j.LoggerFactory;

/** Finds a module's Java formatter, and exports what the worker needs to run it. */
final class FormatterReader {

    private static final String SPOTLESS = "spotless-maven-plugin";
    private static final String SPRING_JAVAFORMAT = "spring-javaformat-maven-plugin";
    private static final Map<String, String> GOALS = Map.of(
            SPOTLESS,
            "apply",
            SPRING_JAVAFORMAT,
            "apply",
            "fmt-maven-plugin",
            "format",
            "formatter-maven-plugin",
            "format",
            "googleformatter-maven-plugin",
            "format",
            "git-code-format-maven-plugin",
            "format-code",
            "prettier-maven-plugin",
            "write");

    private final MavenSession session;
    private final MavenProject project;

    FormatterReader(MavenSession session, MavenProject project) {
        this.session = session;
        this.project = project;
    }

    Optional<Map<String, Object>> readFormatter() throws Exception {
        for (Plugin plugin : project.getBuildPlugins()) {
            String artifactId = plugin.getArtifactId();
            if (!GOALS.containsKey(artifactId)) {
                continue;
            }
            String goal = plugin.getKey() + ":" + GOALS.get(artifactId) + findExecutionSuffix(plugin);
            var configuration = new MojoConfiguration(
                    session,
                    ModelExtension.lookUpComponent(session, LifecycleExecutor.class)
                            .calculateExecutionPlan(session, goal)
                            .getMojoExecutions()
                            .get(0));
            if (configuration.findValue("skip").filter("true"::equals).isPresent()
                    || (artifactId.equals(SPOTLESS)
                            && configuration.listElements("java").isEmpty())) {
                continue;
            }
            Map<String, Object> formatter = new HashMap<>(Map.of(
                    "kind",
                    "BUILD_GOAL",
                    "name",
                    artifactId + " " + configuration.execution().getVersion(),
                    "goal",
                    goal,
                    "classPath",
                    List.of(),
                    "includes",
                    List.of("**/*.java"),
                    "excludes",
                    List.of()));
            if (artifactId.equals(SPRING_JAVAFORMAT)) {
                formatter.putAll(readSpringJavaFormat(configuration));
            } else if (artifactId.equals(SPOTLESS)) {
                formatter.putAll(readSpotless(configuration));
            }
            return Optional.of(formatter);
        }
        return Optional.empty();
    }

    /**
     * Returns the execution suffix for a goal of {@code plugin}. A goal on the command line uses the configuration of
     * an execution only if it names that execution.
     */
    private static String findExecutionSuffix(Plugin plugin) {
        return plugin.getExecutions().stream()
                .filter(execution -> execution.getConfiguration() instanceof Xpp3Dom configuration
                        && configuration.getChild("java") != null)
                .map(execution -> "@" + execution.getId())
                .findFirst()
                .orElse("");
    }

    private Map<String, Object> readSpringJavaFormat(MojoConfiguration configuration) throws Exception {
        List<String> includes = configuration.listValues("includes");
        Map<String, Object> formatter = new HashMap<>(Map.of(
                "kind", "SPRING_JAVAFORMAT",
                "classPath", listPluginJars(configuration),
                "includes", prefixWithSourceRoots(includes.isEmpty() ? List.of("**/*.java") : includes),
                "excludes", prefixWithSourceRoots(configuration.listValues("excludes"))));
        configuration
                .findValue("lineSeparator")
                .map(Map.of("CR", "\r", "LF", "\n", "CRLF", "\r\n")::get)
                .ifPresent(separator -> formatter.put("configuration", separator));
        return formatter;
    }

    private List<String> prefixWithSourceRoots(List<String> patterns) {
        return Stream.concat(project.getCompileSourceRoots().stream(), project.getTestCompileSourceRoots().stream())
                .map(root -> project.getBasedir().toPath().relativize(new File(root).toPath()))
                .flatMap(root -> patterns.stream().map(pattern -> root + "/" + pattern))
                .toList();
    }

    /**
     * Has the plugin create its formatter, and serializes that. Returns nothing, which leaves the build's goal, if the
     * plugin predates serializable steps (2.44) or its private methods differ.
     */
    private Map<String, Object> readSpotless(MojoConfiguration configuration) throws Exception {
        List<File> classPath = listPluginJars(configuration);
        Mojo mojo = ModelExtension.lookUpComponent(session, MavenPluginManager.class)
                .getConfiguredMojo(Mojo.class, session, configuration.execution());
        ClassLoader previousLoader = Thread.currentThread().getContextClassLoader();
        try {
            // The plugin's injected components are visible only from its own class loader.
            Thread.currentThread().setContextClassLoader(mojo.getClass().getClassLoader());
            mojo.getClass().getClassLoader().loadClass("com.diffplug.spotless.FormatterStepSerializationRoundtrip");
            Field javaField = mojo.getClass().getSuperclass().getDeclaredField("java");
            javaField.setAccessible(true);
            Object factory = javaField.get(mojo);
            Object config = invoke(mojo, "getFormatterConfig");
            Supplier<Object> files = () -> {
                try {
                    return invoke(mojo, "collectFilesFromFormatterFactory", factory);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            };
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
                output.writeObject(invoke(factory, "newFormatter", files, config));
            }
            return Map.of(
                    "kind",
                    "SPOTLESS",
                    "classPath",
                    classPath,
                    "configuration",
                    Base64.getEncoder().encodeToString(bytes.toByteArray()),
                    "includes",
                    (Collection<?>) invoke(mojo, "getIncludes", factory),
                    "excludes",
                    (Collection<?>) invoke(factory, "excludes"));
        } catch (ReflectiveOperationException | ObjectStreamException e) {
            LoggerFactory.getLogger(FormatterReader.class).warn("Spotless can run only through its goal.", e);
            return Map.of();
        } finally {
            Thread.currentThread().setContextClassLoader(previousLoader);
        }
    }

    /** Lists the jars of the plugin's class path, including SLF4J, which Maven provides to its plugins. */
    private List<File> listPluginJars(MojoConfiguration configuration) throws Exception {
        var realm = ModelExtension.lookUpComponent(session, BuildPluginManager.class)
                .getPluginRealm(
                        session, configuration.execution().getMojoDescriptor().getPluginDescriptor());
        List<File> jars = new ArrayList<>();
        for (URL url : realm.getURLs()) {
            jars.add(new File(url.toURI()));
        }
        Class<?> logger = realm.loadClass("org.slf4j.Logger");
        jars.add(new File(
                logger.getProtectionDomain().getCodeSource().getLocation().toURI()));
        return jars;
    }

    private static Object invoke(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        Method method = Stream.<Class<?>>iterate(target.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(found -> found.getName().equals(name) && found.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(name));
        method.setAccessible(true);
        return method.invoke(target, arguments);
    }
}
