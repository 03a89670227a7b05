/** Runs other programs with a timeout and bounded output. */
@NullMarked
package dev.hookbeans.process;

import org.jspecify.annotations.NullMarked;
