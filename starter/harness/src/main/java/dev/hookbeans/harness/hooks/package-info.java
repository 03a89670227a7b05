/** The hooks that implement the harness. */
@NullMarked
package dev.hookbeans.harness.hooks;

import org.jspecify.annotations.NullMarked;
