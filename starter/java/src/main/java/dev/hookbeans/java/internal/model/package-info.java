/** Loads the project model from a project's build, and caches it. */
@NullMarked
package dev.hookbeans.java.internal.model;

import org.jspecify.annotations.NullMarked;
