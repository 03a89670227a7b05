/** Builds and tests a turn's changes before the agent stops. */
@NullMarked
package dev.hookbeans.java.internal.gate;

import org.jspecify.annotations.NullMarked;
