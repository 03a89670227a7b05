/** A project's guard configuration, and the decisions that follow from it. */
@NullMarked
package dev.hookbeans.guards.internal;

import org.jspecify.annotations.NullMarked;
