package dev.hookbeans.console.changes;

import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Path;
import java.util.List;

/**
 * Validates a project during a change review. Each bean of this type runs on the project's state before and after the
 * change, and the review shows the findings that the change adds.
 */
public interface ChangeCheck {

    /**
     * Returns the findings for {@code state}, the project before or after the change to {@code changedFiles}.
     * Implementations must read files only through {@code state.files()}, which includes the unsaved change.
     */
    List<Finding> checkProject(OpenProject project, ClaudeProject state, List<Path> changedFiles);
}
