/** A guard, a rewrite and context for shell commands. */
@NullMarked
package dev.hookbeans.sample.guard;

import org.jspecify.annotations.NullMarked;
