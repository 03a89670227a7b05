/** Prints the configuration that Claude Code loads in a project. */
@NullMarked
package dev.hookbeans.sample.projectsummary;

import org.jspecify.annotations.NullMarked;
