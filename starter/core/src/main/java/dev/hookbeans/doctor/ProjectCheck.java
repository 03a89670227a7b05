package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import java.util.List;

/** A custom check for projects. Pass it to {@link Doctor#withProjectChecks}, or declare it as a bean. */
@FunctionalInterface
public interface ProjectCheck {

    /** Returns the findings of {@code project}. May be called concurrently. */
    List<Finding> check(ClaudeProject project);
}
