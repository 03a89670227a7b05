/** Loads packs: directories of patterns, skills and guidance for one library. */
@NullMarked
package dev.hookbeans.harness.internal.pack;

import org.jspecify.annotations.NullMarked;
