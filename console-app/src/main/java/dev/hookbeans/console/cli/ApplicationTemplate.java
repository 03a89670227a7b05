package dev.hookbeans.console.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.springframework.boot.SpringBootVersion;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.PropertyPlaceholderHelper;

/** The files of a new hooks application, rendered from the resources in {@code application-template}. */
record ApplicationTemplate(String name, String packageName, Build build, Language language) {

    /** The build tool of the generated application. */
    enum Build {
        MAVEN,
        GRADLE
    }

    /** The source language of the generated application. */
    enum Language {
        JAVA,
        KOTLIN
    }

    private static final PropertyPlaceholderHelper PLACEHOLDERS =
            new PropertyPlaceholderHelper("{{", "}}", null, null, false);
    private static final int MAX_NAME_LENGTH = 64;

    ApplicationTemplate {
        // The package is also the group id, which Maven restricts to ASCII.
        if (!SourceVersion.isName(packageName) || !packageName.matches("[\\w.]+")) {
            throw new IllegalArgumentException(
                    "--package must be a Java package name in ASCII, but was '" + packageName + "'.");
        }
    }

    /** Returns the name of {@code directory}, reduced to what is valid as an artifact id and an application name. */
    static String deriveName(Path directory) {
        String name = Objects.toString(directory.getFileName(), "").replaceAll("\\W+", "-");
        name = name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)).replaceAll("^-|-$", "");
        return name.isEmpty() ? "hooks" : name;
    }

    String getInstallCommand() {
        return build == Build.MAVEN
                ? "mvn package hookbeans:install -Dhookbeans.project=DIR"
                : "gradle build && java -jar build/libs/" + name + ".jar hooks install --project DIR";
    }

    /** Writes the files, and returns their relative paths. {@code directory} must be empty except for {@code .git}. */
    List<String> writeTo(Path directory) {
        try {
            Map<String, String> files = renderFiles();
            requireEmpty(directory);
            for (Map.Entry<String, String> entry : files.entrySet()) {
                Path file = directory.resolve(entry.getKey());
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                Files.writeString(file, entry.getValue(), StandardOpenOption.CREATE_NEW);
            }
            return List.copyOf(files.keySet());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the application to " + directory + ": " + e, e);
        }
    }

    private static void requireEmpty(Path directory) throws IOException {
        if (!Files.exists(directory)) {
            return;
        }
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException(directory + " is not a directory.");
        }
        try (Stream<Path> entries = Files.list(directory)) {
            if (entries.anyMatch(entry -> !entry.endsWith(".git"))) {
                throw new IllegalArgumentException(directory + " is not empty. Specify a new or empty directory.");
            }
        }
    }

    private Map<String, String> renderFiles() throws IOException {
        String sources = ProjectOutputSupport.formatLabel(language);
        String packagePath = "/" + sources + "/" + packageName.replace('.', '/') + "/";
        String extension = language == Language.JAVA ? ".java" : ".kt";
        Map<String, String> files = new LinkedHashMap<>();
        if (build == Build.MAVEN) {
            files.put("pom.xml", render(sources + "/pom.xml"));
        } else {
            files.put("settings.gradle.kts", render("settings.gradle.kts"));
            files.put("build.gradle.kts", render(sources + "/build.gradle.kts"));
        }
        for (String type : List.of("HooksApplication", "ReleasePolicy", "ReleasePolicyTests")) {
            files.put(
                    (type.endsWith("Tests") ? "src/test" : "src/main") + packagePath + type + extension,
                    render(sources + "/" + type + extension));
        }
        files.put("README.md", render("README.md"));
        files.put(".gitignore", build == Build.MAVEN ? "target/\n" : "build/\n.gradle/\n.kotlin/\n");
        return files;
    }

    private String render(String resource) throws IOException {
        Map<String, String> values = Map.of(
                "name", name,
                "package", packageName,
                "installCommand", getInstallCommand(),
                "bootVersion", SpringBootVersion.getVersion(),
                // Only a jar has a manifest.
                "hookbeansVersion",
                        Objects.toString(getClass().getPackage().getImplementationVersion(), "0.1.0-SNAPSHOT"));
        return PLACEHOLDERS.replacePlaceholders(
                new ClassPathResource("application-template/" + resource + ".template")
                        .getContentAsString(StandardCharsets.UTF_8),
                values::get);
    }
}
