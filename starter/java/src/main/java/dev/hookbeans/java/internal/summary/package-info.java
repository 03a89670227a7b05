/** Condenses the log of a Maven or Gradle run. */
@NullMarked
package dev.hookbeans.java.internal.summary;

import org.jspecify.annotations.NullMarked;
