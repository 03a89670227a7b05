/** The per-project state of feature modules. */
@NullMarked
package dev.hookbeans.project.internal;

import org.jspecify.annotations.NullMarked;
