/** The goals of the Maven plugin. They run the same code as the command line. */
@NullMarked
package dev.hookbeans.maven;

import org.jspecify.annotations.NullMarked;
