/** The feedback loop for Maven and Gradle projects. */
@NullMarked
package dev.hookbeans.java;

import org.jspecify.annotations.NullMarked;
