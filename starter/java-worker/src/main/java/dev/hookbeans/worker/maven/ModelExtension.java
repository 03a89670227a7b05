package dev.hookbeans.worker.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * Writes the reactor's model, as JSON, to the file in the property {@code hookbeans.model}, and then aborts the build so
 * that no goal runs.
 */
public final class ModelExtension extends AbstractMavenLifecycleParticipant {

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        try {
            List<Map<String, Object>> modules = new ArrayList<>();
            for (MavenProject project : session.getProjects()) {
                session.setCurrentProject(project);
                modules.add(readModule(session, project));
            }
            Map<String, Object> model = Map.of(
                    "root",
                    session.getExecutionRootDirectory(),
                    "buildTool",
                    "MAVEN",
                    "javaHome",
                    System.getProperty("java.home"),
                    "modules",
                    modules);
            Files.writeString(
                    Path.of(session.getUserProperties().getProperty("hookbeans.model")), JsonWriter.write(model));
        } catch (Exception e) {
            throw new MavenExecutionException(String.valueOf(e.getMessage()), e);
        }
        throw new MavenExecutionException("The model is written; no goal needs to run.", (Throwable) null);
    }

    private static Map<String, Object> readModule(MavenSession session, MavenProject project) throws Exception {
        Map<String, Object> module = new HashMap<>(Map.of(
                "id", getModuleId(project),
                "directory", project.getBasedir(),
                "buildDirectory", project.getBuild().getDirectory(),
                "sourceSets", List.of()));
        if (!project.getPackaging().equals("pom")) {
            module.put("sourceSets", new SourceSetReader(session, project).readSourceSets());
            new FormatterReader(session, project).readFormatter().ifPresent(found -> module.put("formatter", found));
        }
        return module;
    }

    static String getModuleId(MavenProject project) {
        return project.getGroupId() + ":" + project.getArtifactId();
    }

    @SuppressWarnings("deprecation") // Maven 3 and 4 have no other common way to a component without injection.
    static <T> T lookUpComponent(MavenSession session, Class<T> type) throws Exception {
        return session.getContainer().lookup(type);
    }
}
