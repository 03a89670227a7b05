/** The effective Claude Code configuration of one project. */
@NullMarked
package dev.hookbeans.project;

import org.jspecify.annotations.NullMarked;
