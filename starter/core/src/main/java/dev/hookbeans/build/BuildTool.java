package dev.hookbeans.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A supported build tool. */
public enum BuildTool {
    MAVEN("Maven", "mvn", ".cmd", List.of("pom.xml")),
    GRADLE(
            "Gradle",
            "gradle",
            ".bat",
            List.of("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"));

    private static final Pattern BUILD_FILE = Pattern.compile(
            "(.*/)?(pom\\.xml|[^/]+\\.gradle(\\.kts)?|gradle\\.properties|gradle\\.lockfile|[^/]+\\.versions\\.toml"
                    + "|gradle-wrapper\\.properties|lombok\\.config|\\.springjavaformatconfig"
                    + "|(\\.mvn|buildSrc/src|build-logic/src)/.+)");

    private final String displayName;
    private final String program;
    private final String windowsSuffix;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> rootFiles;

    BuildTool(String displayName, String program, String windowsSuffix, List<String> rootFiles) {
        this.displayName = displayName;
        this.program = program;
        this.windowsSuffix = windowsSuffix;
        this.rootFiles = rootFiles;
    }

    /** The tool whose build file is in {@code directory}; Maven if there are both. */
    public static Optional<BuildTool> detect(Path directory) {
        return Stream.of(values())
                .filter(tool -> tool.rootFiles.stream().anyMatch(name -> Files.isRegularFile(directory.resolve(name))))
                .findFirst();
    }

    /** Whether the file at {@code relativePath} from the project root configures a Maven or Gradle build. */
    public static boolean isBuildFile(Path relativePath) {
        return BUILD_FILE.matcher(relativePath.toString().replace('\\', '/')).matches();
    }

    public String displayName() {
        return displayName;
    }

    /** The start of a command line: the wrapper in {@code root} if there is one, else the program's bare name. */
    public List<String> createCommand(Path root) {
        boolean windows = System.getProperty("os.name").toLowerCase(Locale.ROOT).startsWith("windows");
        String suffix = windows ? windowsSuffix : "";
        Path wrapper = root.resolve(program + "w" + suffix);
        if (!Files.isRegularFile(wrapper)) {
            return List.of(program + suffix);
        }
        return windows || Files.isExecutable(wrapper) ? List.of(wrapper.toString()) : List.of("sh", wrapper.toString());
    }
}
