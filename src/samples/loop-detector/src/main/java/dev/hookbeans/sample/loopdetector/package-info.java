/** Warns a model that repeats the same command. */
@NullMarked
package dev.hookbeans.sample.loopdetector;

import org.jspecify.annotations.NullMarked;
