/** The model of a Maven or Gradle project, as its own build reports it. */
@NullMarked
package dev.hookbeans.build;

import org.jspecify.annotations.NullMarked;
