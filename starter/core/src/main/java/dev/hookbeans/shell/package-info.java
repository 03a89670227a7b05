/** Determines which commands a shell script would run, and which files they would access, without running anything. */
@NullMarked
package dev.hookbeans.shell;

import org.jspecify.annotations.NullMarked;
