/** Resolves the library version that a module uses from its build files, without running the build. */
@NullMarked
package dev.hookbeans.harness.internal.library;

import org.jspecify.annotations.NullMarked;
