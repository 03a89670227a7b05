package dev.hookbeans.java.internal.model;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** The model of one build, in memory and in the state directory. It is valid until a build file or the JDK changes. */
public final class ModelCache {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new SimpleModule()
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addDeserializer(Path.class, new ValueDeserializer<>() {
                        @Override
                        public Path deserialize(JsonParser parser, DeserializationContext context) {
                            return Path.of(parser.getString());
                        }
                    }))
            .build();

    /**
     * The result of loading the model: a {@code project} or a {@code failure}.
     *
     * @param toolchain identifies the JDK and the code that read the model
     * @param stamps the build files as they were before the build ran
     */
    public record Entry(
            String toolchain,
            Map<String, String> stamps,
            @Nullable JavaProject project,
            @Nullable String failure) {}

    private final Path root;
    private final Path directory;
    private final AtomicBoolean loading = new AtomicBoolean();
    private volatile @Nullable Entry entry;

    /** Creates the cache of the build in {@code root}, a result of {@link #findBuildRoot}. */
    public ModelCache(Path root, UserEnvironment environment) {
        this.root = root;
        this.directory = environment
                .stateDir()
                .resolve("java")
                .resolve(DigestUtils.md5DigestAsHex(root.toString().getBytes(StandardCharsets.UTF_8)));
    }

    /** The real path of the directory in which the build of {@code projectRoot} runs. */
    public static Optional<Path> findBuildRoot(Path projectRoot) {
        try {
            return BuildFiles.findBuildRoot(projectRoot.toRealPath());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** This build's directory in the state directory. */
    public Path getDirectory() {
        return directory;
    }

    /** The entry that is valid for the build files and for the JDK of {@code environment}. If there is none, starts loading it. */
    public Optional<Entry> findOrStartLoading(UserEnvironment environment) {
        String toolchain = identifyToolchain(environment);
        Optional<Entry> current = Optional.ofNullable(entry)
                .filter(cached -> isCurrent(cached, toolchain))
                .or(() -> readStored().filter(stored -> isCurrent(stored, toolchain)));
        entry = current.orElse(null);
        if (current.isEmpty()) {
            startLoading(environment);
        }
        return current;
    }

    /** The last entry that any process stored, which may be outdated. */
    public Optional<Entry> readStored() {
        try {
            return Optional.of(MAPPER.readValue(Files.readString(directory.resolve("model.json")), Entry.class));
        } catch (IOException | JacksonException _) {
            return Optional.empty();
        }
    }

    /** Whether no build file has changed since {@code stored} was loaded. */
    public static boolean matchesBuildFiles(Entry stored) {
        return BuildFiles.isCurrent(stored.stamps());
    }

    /** Whether the jars that were resolved for {@code project} still exist. */
    static boolean hasAllLibraries(JavaProject project) {
        return project.modules().stream()
                .flatMap(module -> module.sourceSets().stream())
                .flatMap(sourceSet -> sourceSet.classPath().stream())
                .allMatch(
                        library -> Files.exists(library) || !library.toString().endsWith(".jar"));
    }

    /** Starts {@link #load} in the background, unless it is running. */
    public void startLoading(UserEnvironment environment) {
        if (loading.compareAndSet(false, true)) {
            Thread.ofPlatform().daemon().name("hookbeans-java-model").start(() -> {
                try {
                    load(environment);
                } finally {
                    loading.set(false);
                }
            });
        }
    }

    /** Runs the build, and stores the outcome. */
    public Entry load(UserEnvironment environment) {
        String toolchain = identifyToolchain(environment);
        Map<String, String> stamps = BuildFiles.readStamps(root);
        Entry loaded;
        try {
            String model = ModelLoader.loadModel(root, directory, environment);
            loaded = new Entry(toolchain, stamps, MAPPER.readValue(model, JavaProject.class), null);
        } catch (IOException | UncheckedIOException | JacksonException e) {
            loaded = new Entry(toolchain, stamps, null, String.valueOf(e.getMessage()));
        }
        new SkippedChecks(directory).clearAll();
        OwnerOnlyFiles.write(directory.resolve("model.json"), MAPPER.writeValueAsString(loaded));
        entry = loaded;
        return loaded;
    }

    private static boolean isCurrent(Entry candidate, String toolchain) {
        return toolchain.equals(candidate.toolchain()) && matchesBuildFiles(candidate);
    }

    /**
     * Returns an identifier of the toolchain. Both build tools use JAVA_HOME, else the first {@code java} on the PATH.
     */
    private static String identifyToolchain(UserEnvironment environment) {
        Map<String, String> variables = environment.variables();
        return WorkerJar.DIGEST + " " + variables.getOrDefault("JAVA_HOME", variables.getOrDefault("PATH", ""));
    }
}
