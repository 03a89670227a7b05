/** The projects that are open in the console. */
@NullMarked
package dev.hookbeans.console.projects;

import org.jspecify.annotations.NullMarked;
