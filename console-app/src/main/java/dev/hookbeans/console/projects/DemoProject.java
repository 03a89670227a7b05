package dev.hookbeans.console.projects;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/**
 * Creates a sample project with its own home and managed directories, in a temporary directory that is deleted at
 * shutdown.
 */
@Component
class DemoProject implements DisposableBean {

    /** Matches the line in {@code demo.txt} that precedes each file and contains its path. */
    private static final Pattern FILE_START = Pattern.compile("(?m)^==> ");

    private final ProjectRegistry projects;
    private final UserEnvironment user;
    private final List<Path> temporaryDirectories = new ArrayList<>();

    DemoProject(ProjectRegistry projects, UserEnvironment user) {
        this.projects = projects;
        this.user = user;
    }

    /** Closes any previous demo, and opens a new copy. */
    synchronized OpenProject openDemo() {
        projects.listProjects().stream()
                .filter(project -> temporaryDirectories.stream().anyMatch(project.getRoot()::startsWith))
                .forEach(projects::removeProject);
        try {
            Path home = Files.createTempDirectory("hookbeans-demo").toRealPath();
            temporaryDirectories.add(home);
            UserEnvironment environment =
                    UserEnvironment.isolated(home).with("PATH", user.variables().getOrDefault("PATH", ""));
            String files = new ClassPathResource("demo.txt").getContentAsString(StandardCharsets.UTF_8);
            String homeInJson = home.toString().replace('\\', '/');
            for (String file : FILE_START
                    .splitAsStream(files.replace("$DEMO", homeInJson))
                    .skip(1)
                    .toList()) {
                String[] pathAndText = file.split("\n", 2);
                OwnerOnlyFiles.write(home.resolve(pathAndText[0]), pathAndText[1]);
                home.resolve(pathAndText[0]).toFile().setExecutable(pathAndText[1].startsWith("#!"));
            }
            return projects.openProject(home.resolve("demo-shop"), environment);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot create the demo: " + e, e);
        }
    }

    @Override
    public synchronized void destroy() {
        temporaryDirectories.forEach(OwnerOnlyFiles::delete);
    }
}
