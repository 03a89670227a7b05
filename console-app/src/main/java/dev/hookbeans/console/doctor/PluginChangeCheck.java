package dev.hookbeans.console.doctor;

import dev.hookbeans.console.changes.ChangeCheck;
import dev.hookbeans.console.plugins.PluginLocator;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Doctor's checks of the plugins and marketplaces that contain a changed file. */
@Component
class PluginChangeCheck implements ChangeCheck {

    private final ProjectRegistry projects;

    PluginChangeCheck(ProjectRegistry projects) {
        this.projects = projects;
    }

    @Override
    public List<Finding> checkProject(OpenProject project, ClaudeProject state, List<Path> changedFiles) {
        FileAccessPolicy access = projects.createAccessPolicy(project);
        FileView files = state.files();
        Stream<Finding> ofPlugins = changedFiles.stream()
                .flatMap(file -> PluginLocator.findContainingPlugin(file, project, access).stream())
                .map(PluginLayout::root)
                .distinct()
                .filter(files::isDirectory)
                .map(root ->
                        PluginLocator.scanPlugin(root, project, access, files).load())
                .flatMap(plugin -> project.getDoctor().check(plugin).stream());
        Stream<Finding> ofMarketplaces = changedFiles.stream()
                .filter(file -> file.endsWith(Marketplace.PATH) && files.isFile(file))
                .flatMap(file -> Marketplace.load(file.resolve("../..").normalize(), files).findings().stream());
        return Stream.concat(ofPlugins, ofMarketplaces).toList();
    }
}
