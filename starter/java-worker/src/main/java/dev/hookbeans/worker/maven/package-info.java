/** The Maven extension that reports a project's model. Internal; it uses only Maven and the JDK, 17 or later. */
@NullMarked
package dev.hookbeans.worker.maven;

import org.jspecify.annotations.NullMarked;
