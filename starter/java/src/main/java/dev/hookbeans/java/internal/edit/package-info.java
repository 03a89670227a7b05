/** Formats and compiles the files that the agent edits. */
@NullMarked
package dev.hookbeans.java.internal.edit;

import org.jspecify.annotations.NullMarked;
