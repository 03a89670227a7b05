package dev.hookbeans.console.doctor;

import dev.hookbeans.console.changes.ChangeCheck;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Path;
import java.util.List;
import org.springframework.stereotype.Component;

/** Doctor's checks of the project. */
@Component
class ProjectChangeCheck implements ChangeCheck {

    @Override
    public List<Finding> checkProject(OpenProject project, ClaudeProject state, List<Path> changedFiles) {
        return project.getDoctor().check(state);
    }
}
