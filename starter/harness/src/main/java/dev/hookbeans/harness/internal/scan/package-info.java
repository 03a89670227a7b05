/** Runs patterns over one change or over a directory tree. */
@NullMarked
package dev.hookbeans.harness.internal.scan;

import org.jspecify.annotations.NullMarked;
