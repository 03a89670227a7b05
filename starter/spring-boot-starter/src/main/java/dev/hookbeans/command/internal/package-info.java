/** The {@code hooks} commands that every application with the starter has. */
@NullMarked
package dev.hookbeans.command.internal;

import org.jspecify.annotations.NullMarked;
