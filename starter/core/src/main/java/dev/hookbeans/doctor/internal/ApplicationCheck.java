package dev.hookbeans.doctor.internal;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import java.util.List;
import java.util.Optional;

/**
 * Checks a project's installed hook entries. One that is passed to {@link Doctor#withProjectChecks} replaces the
 * built-in instance.
 *
 * @param running the application as its beans currently declare it, which overrides its stored descriptor
 */
public record ApplicationCheck(Optional<ApplicationDescriptor> running) implements ProjectCheck {

    @Override
    public List<Finding> check(ClaudeProject project) {
        return InstalledHooksCheck.run(project, running);
    }
}
