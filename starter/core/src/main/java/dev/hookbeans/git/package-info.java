/** Queries git, and finds the files that changed during an agent's turn. */
@NullMarked
package dev.hookbeans.git;

import org.jspecify.annotations.NullMarked;
